import copy
import os
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra import numpy as arrays

from phasescout.store import scratch
from phasescout.store.packing import pack, unpack


@settings(derandomize=True, deadline=None, max_examples=60)
@given(arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)))
def test_an_array_comes_back_bit_for_bit(array):
    back = unpack(pack({"line\n\udc80": [array.T, None, array]}))["line\n\udc80"]
    for found, sent in zip(back[::2], (array.T, array), strict=True):
        assert (found.dtype, found.shape, found.tobytes()) == (sent.dtype, sent.shape, sent.tobytes())


def test_objects_are_refused():
    with pytest.raises(TypeError):
        pack(np.array([{}]))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_scratch_blobs_survive_the_disk_a_copy_and_a_forked_writer(monkeypatch):
    monkeypatch.setattr(scratch, "BUFFER_BYTES", 200_000)
    blobs, held = [bytes([number]) * 100_000 for number in range(60)], scratch.Scratch()
    assert [held.add(blob) for blob in blobs[:30]] == list(range(1, 31))
    if not (child := os.fork()):
        try:
            for _ in range(60):
                held.add(b"?" * 100_000)
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    for blob in blobs[30:]:
        held.add(blob)
    assert list(held) == list(copy.deepcopy(held)) == list(pickle.loads(pickle.dumps(held))) == blobs
