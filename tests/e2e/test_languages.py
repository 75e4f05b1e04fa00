"""Croatian and Malay need a second detector, which a crawl loads only for a site that has many such pages."""

import contextlib

import pytest

from dupcrawl.store.store import Store

TEXTS = {
    "hr": "Svaku narudžbu šaljemo u roku od dva dana, a tijekom sljedećeg tjedna možete vratiti što vam ne odgovara.",
    "ms": "Kami menghantar pesanan dalam masa dua hari, dan anda boleh memulangkan barangan secara percuma.",
}


@pytest.mark.parametrize("copies", [1, 60], ids=["all are put off", "too many to put off"])
def test_close_relatives_are_told_apart_and_stored(site, copies):
    expected = {f"/{language}-{number}": language for language in TEXTS for number in range(copies)}
    for path, language in expected.items():
        site.add(path, [TEXTS[language]])
    audit = site.audit("-s", "DUPCRAWL_WORKERS=1", fail_on="never")
    assert {path: row["language"] for path, row in audit.pages.items()} == expected
    with contextlib.closing(Store(site.out, read_only=True)) as store:
        assert {page.text_language for page in store.pages.starting_at("")} == set(TEXTS)
