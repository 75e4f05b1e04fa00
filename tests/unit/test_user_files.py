"""URL lists and baselines, as people save them."""

from types import SimpleNamespace

import pytest

from dupcrawl.extract.tabular.baseline import read_baseline
from dupcrawl.extract.tabular.url_list import read_url_list
from dupcrawl.model.errors import AuditError
from dupcrawl.model.tables import finding_id
from dupcrawl.store.formats.leftovers_of_1 import with_ids_of_today

A, B = "https://x.example/a", "https://x.example/grün"
LISTS = {
    "plain": f"{A}\n{B}".encode(),
    "windows": f"\r\n{A} \r\n\r\n{B}\r\n".encode("utf-8-sig"),
    "old mac, cp1252": f"{A}\r{B}\r".encode("cp1252"),
    "utf-16 tsv": f"Clicks\tTop pages\n3\t{A}\n4\t{B}\n".encode("utf-16"),
    "utf-16 without bom": f"{A}\n{B}\n".encode("utf-16-le"),
    "comments and heading": f"# spring\nURL\n{A}\n# summer\n{B}\n".encode(),
    "semicolons": f"sep=;\nAddress;Score\n{A};1,5\n;\n{B};2,5\nTotal;4\n".encode(),
    "title rows": f'"Export of https://x.example/"\n\nReferrer,URL\n{A}z,"{A}"\n{A}y,{B}\n'.encode(),
    "no heading": f"{A},200,OK\n{B},200,OK\n".encode(),
    "no scheme": "x.example/a\nx.example/grün".encode(),
    "quoted": f'"{A}"\n"{B}"\n'.encode(),
}


@pytest.mark.parametrize("name", LISTS)
def test_url_list(name):
    assert read_url_list(LISTS[name], "list") == ([A, "https://x.example/gr%C3%BCn"], [])


@pytest.mark.parametrize("urls", [[f"{A}/52.5,13.4", A], [f"{A};id=1", f"{A};id=2"], [f"{A}?c=1,2", f"{A}?c=3,4"]])
def test_a_delimiter_inside_a_url_splits_nothing(urls):
    assert read_url_list("\n".join(urls).encode(), "list").urls == urls


def test_a_bad_line_is_reported_with_its_number():
    assert read_url_list(f"{A}\n/relative\nftp://x.example/\n".encode(), "list").invalid == [
        (2, "/relative"),
        (3, "ftp://x.example/"),
    ]


@pytest.mark.parametrize(
    ("data", "message"), [(b"", "no full URL"), (b"/a\n/b", "Line 1"), (b"PK\x03\x04", "CSV"), (b"<?xml ", "sitemap")]
)
def test_useless_list(data, message):
    with pytest.raises(AuditError, match=message):
        read_url_list(data, "list")


@pytest.mark.parametrize(
    "data",
    [
        f"id,code,url\n1.2E+15,http_error,{A}\n".encode("utf-8-sig"),
        f'Accepted in May\r\n\r\nURL;Code;detail\r\n{A};http_error;"two\nlines, ü"\r\n;;\r\n'.encode("cp1252"),
        f"code\turl\nhttp_error\t{A}\n".encode("utf-16"),
        f"id\n{finding_id('http_error', A)}\n".encode(),
    ],
)
def test_baseline(data):
    assert any(finding_id("http_error", A) in row.ids for row in read_baseline(data, "baseline"))


@pytest.mark.parametrize(("earlier", "now"), [("/b?it's", "/b?it%27s"), ("%5Cb", "/b")])
def test_a_baseline_row_follows_its_url_to_the_browsers_spelling(earlier, now):
    baseline = read_baseline(f"code,url\nhttp_error,{A}{earlier}".encode(), "baseline")
    (row,) = with_ids_of_today(
        baseline, [SimpleNamespace(id=finding_id("http_error", A + now), code="http_error", url=A + now)]
    )
    assert finding_id("http_error", A + now) in row.ids


def test_another_table_is_no_baseline():
    with pytest.raises(AuditError, match=r"not a findings\.csv"):
        read_baseline(f"url,status\n{A},200\n".encode(), "baseline")


def test_finding_ids_never_change():
    assert finding_id("http_error", A) == "f83bcf3c69d75d9d"
