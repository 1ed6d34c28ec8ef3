import hashlib

from phasescout.base.hashing import code_hash


def hash_of(tmp_path, content):
    (tmp_path / "model.py").write_bytes(content)
    return code_hash(tmp_path / "model.py")


def test_only_what_python_runs_counts(tmp_path):
    plain = hash_of(tmp_path, b"def f(x):\n    return 2 * x\n")
    assert hash_of(tmp_path, b'"""A."""\r\ndef f( x ):\r\n  "B."\r\n  return (2*x)  # C\r\n') == plain
    assert hash_of(tmp_path, b"def f(x):\n    return 3 * x\n") != plain


def test_other_files_count_byte_by_byte(tmp_path):
    for content in (b"def f(:", b"\x7fELF\x00\x01", b"\xff\xfe"):
        assert hash_of(tmp_path, content) == hashlib.sha256(content).hexdigest()[:16]
    assert code_hash(tmp_path / "gone.py") == "missing"
