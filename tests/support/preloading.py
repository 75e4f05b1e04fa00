"""What a fork server does once, so that no fork has to."""

import contextlib
import functools
import gc
import importlib
import os
import pkgutil
import sys
import tempfile
import threading
import warnings
from importlib import metadata

_PRELOADED_WHOLE = (
    "dupcrawl",
    "scrapy.commands",
    "scrapy.downloadermiddlewares",
    "scrapy.extensions",
    "scrapy.spidermiddlewares",
)
_PRELOADED = (
    "scipy.cluster.hierarchy",
    "scrapy.cmdline",
    "scrapy.core.scheduler",
    "scrapy.dupefilters",
    "scrapy.pqueues",
    "scrapy.squeues",
    "scrapy.statscollectors",
    "twisted.internet.asyncioreactor",
)


def preload():
    _remember_packages()
    for package in _PRELOADED_WHOLE:
        for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.", lambda _: None):
            if not module.name.endswith(".__main__"):
                _try(importlib.import_module, module.name)
    for name in _PRELOADED:
        _try(importlib.import_module, name)
    _try(_load_what_is_loaded_late)
    _try(_rehearse)
    _try(_look_for_commands)
    assert "twisted.internet.reactor" not in sys.modules, "All forks would share one event loop."
    assert threading.active_count() == 1, "A fork would inherit the other thread's locks."
    gc.collect()
    # Otherwise the collector's first pass in each fork copies most of the memory.
    gc.freeze()


def import_the_models_libraries():
    """Returns what they wrote to standard error, which a fork repeats as if it had imported them itself."""
    from dupcrawl.similarity.meaning.encoder import load_encoder

    with tempfile.TemporaryDirectory() as no_model, tempfile.TemporaryFile() as noise:
        stderr = os.dup(2)
        os.dup2(noise.fileno(), 2)
        with contextlib.suppress(Exception):
            load_encoder(no_model)
        sys.stderr.flush()
        os.dup2(stderr, 2)
        os.close(stderr)
        gc.freeze()
        noise.seek(0)
        return noise.read()


def _try(function, *arguments):
    """The run that needs what fails here will try it again, and show the failure."""
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        function(*arguments)


def _remember_packages():
    """Each run asks several times, and each answer reads every installed package's metadata."""
    look_up, path = metadata.entry_points, set(sys.path)
    installed = metadata.EntryPoints(point for package in metadata.distributions() for point in package.entry_points)

    def entry_points(**which):
        has_more = any(metadata.distributions(path=list(set(sys.path) - path)))
        return (look_up if has_more else installed.select)(**which)

    metadata.entry_points, metadata.version = entry_points, functools.cache(metadata.version)


def _load_what_is_loaded_late():
    from scrapy.utils.versions import get_versions

    from dupcrawl.audit.worker_tasks import warm_up
    from dupcrawl.similarity.written_language import thorough_detector

    get_versions()
    list(warm_up())
    thorough_detector()


def _look_for_commands():
    """Python remembers which classes are no commands, until an import registers another abstract class."""
    from scrapy.cmdline import _iter_command_classes

    for package in ("scrapy.commands", "dupcrawl.commands"):
        list(_iter_command_classes(package))


def _rehearse():
    """A small audit builds the validators, reads the rules' texts and compiles the patterns."""
    from dupcrawl.audit import own_checks
    from dupcrawl.report.staging import Staging
    from dupcrawl.report.writer import write_all
    from dupcrawl.report.writers import FILES, WRITERS
    from sites import prose, swapped
    from stored import Audited, page

    text = prose("text")
    try:
        audit = Audited({"/a": page(text), "/a?b": page(text), "/c": page(swapped(text, {7})), "/d": page(prose(1))})
    finally:
        # A run may have other checks installed.
        own_checks._installed.cache_clear()
    staging = Staging(audit.folder, replacing=FILES)
    write_all(WRITERS, audit.result, staging, lambda: 0)
