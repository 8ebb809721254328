import pytest

from tests.cheats.arithmetic import remembered


@pytest.fixture(autouse=True)
def remembered_arithmetic():
    with remembered():
        yield
