import pytest

from sites import Site


@pytest.fixture
def site(tmp_path):
    served = Site(tmp_path)
    yield served
    served.close()


@pytest.fixture
def other_site(tmp_path):
    """On another port, and so another host."""
    served = Site(tmp_path / "other")
    yield served
    served.close()
