import os
import subprocess
import sys

TRAIN = """
from phasescout.criticality.bodies.mountain_car import MountainCar
from phasescout.criticality.learning import stages_of_training
from phasescout.criticality.settings import Training

*_, last = stages_of_training(MountainCar(), 6, Training(trials=40), seed=0)
print(last.machine.J.tolist())
"""


def test_freshly_compiled_and_cached_kernels_train_the_same_weights(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    cold, warm = (subprocess.check_output([sys.executable, "-c", TRAIN], env=environment) for _ in range(2))
    assert cold == warm
