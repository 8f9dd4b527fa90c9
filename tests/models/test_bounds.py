import os
import subprocess
import sys


def test_no_extreme_experiment_reaches_outside_an_array():
    environment = os.environ | {"TUISIG_CHECK_BOUNDS": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "tests.models.extremes"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
