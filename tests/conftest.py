import os

import pytest
from hypothesis import HealthCheck, Phase, settings

# With no shrinking, which can take many minutes where an example runs a simulation.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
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
