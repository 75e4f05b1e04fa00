import contextlib
import os

import pytest

from forking import fork_servers
from sites import Site

# The processes that the suite starts share the cores, so BLAS threads would only spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

_SLOW = (
    "distribute",
    "hosting",
    "installed",
    "manual",
    "meaning",
    "meaning_model",
    "render_runs",
    "report_paths",
    "resume",
)


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        servers = contextlib.ExitStack()
        servers.enter_context(fork_servers())
        config.add_cleanup(servers.close)


def pytest_collection_modifyitems(items):
    """A slow file that started last would keep one worker busy long after the others are done."""
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in _SLOW)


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
