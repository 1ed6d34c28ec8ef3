import pytest

from phasescout import criticality


@pytest.fixture(scope="session")
def trained():
    """The paper's agent 0, at full scale."""
    return criticality.train()
