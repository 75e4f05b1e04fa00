"""URL lists and baselines, as people save them."""

from types import SimpleNamespace
from urllib.parse import quote

import pytest

from dupcrawl.extract.tabular.baseline import read_baseline
from dupcrawl.extract.tabular.overrides import read_overrides
from dupcrawl.extract.tabular.url_list import read_url_list
from dupcrawl.extract.traffic.export import open_export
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


SLUGS = {
    "cp1250": ["čaj", "herbata-żółta", "příliš-žluťoučký", "hűtő"],
    "cp1251": ["чай/сенча", "київ", "о-нас-и-наших-контактах"],
    "cp1252": ["größe", "crème-brûlée", "año"],
    "cp1253": ["τσάι"],
    "cp1254": ["çay-bardağı"],
    "cp1257": ["žalioji-arbatėlė"],
    "shift_jis": ["茶", "お茶/煎茶"],
    "gbk": ["绿茶"],
    "euc_kr": ["녹차"],
    "mac_roman": ["grün", "café"],
}
READERS = {
    "traffic": lambda data: open_export(data, "file").figures("file", None, None).rows[-1].address,
    "url_file": lambda data: read_url_list(data, "file").urls[-1],
    "overrides": lambda data: list(read_overrides(data, "file", A, A))[-1],
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("rows_before", [1, 3000])
@pytest.mark.parametrize(("encoding", "slug"), [(name, slug) for name, slugs in SLUGS.items() for slug in slugs])
def test_a_url_in_a_local_encoding_is_read_rightly_or_refused_for_that(reader, rows_before, encoding, slug):
    text = "old_url;new_url;Sessions\n" + f"{A};;5\n" * rows_before + f"{A}/{slug};;900\n"
    try:
        read = READERS[reader](text.encode(encoding))
    except AuditError as refusal:
        assert f'its encoding is unclear: the letters in "{A}/' in str(refusal)
    else:
        assert read == f"{A}/{quote(slug)}"


@pytest.mark.parametrize(
    ("encoding", "slug"), [("cp1252", "größe"), ("cp1251", "контакты-и-доставка"), ("shift_jis", "お問い合わせ")]
)
def test_a_clear_local_encoding_is_read(encoding, slug):
    assert READERS["traffic"](f"Page;Sessions\n/{slug};9\n".encode(encoding)) == f"/{quote(slug)}"


def test_unclear_letters_outside_the_urls_do_no_harm():
    assert READERS["traffic"](f"Page;Title;Sessions\n{A};čaj;9\n".encode("cp1250")) == A


def test_a_replacement_character_that_a_visitor_sent_is_no_doubt():
    assert READERS["traffic"]("Page;Sessions\n/\ufffd;9\n".encode()) == "/%EF%BF%BD"


@pytest.mark.parametrize(
    "text",
    [
        "Date,Not indexed,Indexed,Impressions\n2026-01-02,40,900,1200\n",
        "Reason,Source,Validation,Pages\nPage with redirect,Website,Not Started,12\n",
        "Grund;Quelle;Überprüfung;Seiten\nSeite mit Weiterleitung;Website;Nicht gestartet;12\nSoft 404;Website;N/A;0\n",
    ],
)
def test_the_overview_of_indexing_gets_its_own_advice(text):
    with pytest.raises(AuditError, match=r"page indexing report.*open one reason"):
        open_export(text.encode(), "file")


def test_an_export_by_query_is_no_overview_of_indexing():
    with pytest.raises(AuditError, match="not by query"):
        open_export(b"Query,Clicks,Impressions,Position\nrope,1,2,3\n", "file")
