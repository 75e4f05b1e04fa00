"""What must hold on systems that the tests do not run on."""

import asyncio
import os
import sys

from packaging.requirements import Requirement

from dupcrawl.crawl.render.sandbox import Sandbox
from sites import PROJECT


def test_an_intel_mac_gets_a_release_of_cryptography_that_has_a_wheel():
    lines = (PROJECT / "requirements.txt").read_text("utf-8").splitlines()
    wanted = [Requirement(line) for line in lines if line.startswith("cryptography")]

    def allows_49(machine):
        system = {"sys_platform": "darwin", "platform_machine": machine}
        return all("49.0.0" in one.specifier for one in wanted if not one.marker or one.marker.evaluate(system))

    assert (allows_49("x86_64"), allows_49("arm64")) == (False, True)


def test_on_windows_the_browser_starts_in_its_sandbox(monkeypatch):
    async def launch(with_sandbox):
        return with_sandbox

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os, "geteuid")
        sandbox = Sandbox(None)
    assert asyncio.run(sandbox.start(launch)) is True
