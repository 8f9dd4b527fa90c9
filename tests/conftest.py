import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

for name in "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES":
    os.environ.pop(name, None)
os.environ["COLORTERM"] = "truecolor"


@pytest.fixture
def cwd(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
