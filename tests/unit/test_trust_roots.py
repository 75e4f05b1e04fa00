"""Whose certificates are trusted, on each system."""

import sys

import pytest

from certificates import self_signed
from sites import Site


@pytest.fixture
def https_site(tmp_path):
    tls = self_signed(tmp_path / "site.pem")
    self_signed(tmp_path / "other.pem")
    site = Site(tmp_path, tls)
    site.add_unique(1)
    site.serve_file("/urls.txt", site.url("/unique-0"))
    yield site
    site.close()


@pytest.mark.parametrize(
    ("system", "in_certifi", "users_file", "is_trusted"),
    [
        ("Windows", "site.pem", None, True),
        ("Darwin", "site.pem", None, True),
        ("Linux", "site.pem", None, False),
        ("Darwin", "other.pem", "site.pem", True),
        ("Windows", "site.pem", "other.pem", False),
    ],
)
def test_certifi_serves_where_the_system_has_no_roots(https_site, system, in_certifi, users_file, is_trusted):
    site = https_site
    program = (
        "import certifi, platform\nfrom scrapy.cmdline import execute\n"
        f"platform.system = lambda: {system!r}\ncertifi.where = lambda: {str(site.folder / in_certifi)!r}\nexecute()"
    )
    env = {"SSL_CERT_DIR": "", "SSL_CERT_FILE": str(site.folder / users_file) if users_file else ""}
    # A list at an address is loaded by another client than the pages, and before them.
    arguments = site.command(url_file=site.url("/urls.txt") if is_trusted else None)[3:]
    audit = site.audit_with([sys.executable, "-c", program, *arguments], env=env, exits=0 if is_trusted else 2)
    assert ("certificate is not trusted" in audit.said) is not is_trusted
    assert bool(site.asked("/unique-0")) is is_trusted


def test_verification_can_be_switched_off(https_site):
    assert list(https_site.audit("-sDOWNLOAD_VERIFY_CERTIFICATES=0").pages) == ["/unique-0"]
