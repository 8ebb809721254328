import pytest

from scripts.sim.arithmetic import remembered


@pytest.fixture(autouse=True)
def remembered_arithmetic():
    with remembered():
        yield
