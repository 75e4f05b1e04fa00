"""No URL of a list is lost without a word."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dupcrawl.extract.tabular.baseline import read_baseline
from dupcrawl.extract.tabular.tables import split_rows
from dupcrawl.extract.tabular.url_list import read_url_list
from dupcrawl.model.errors import AuditError
from dupcrawl.urls.syntax import normalise

A, B, C = (f"https://x.example/{name}" for name in "abc")


def read(text):
    return read_url_list(text.encode(), "list")


@pytest.mark.parametrize(
    "text",
    [
        f'URL,Title\n{A},"Best\n{B},Good\n{C},Fair',
        f'URL,Title\n{A},"Best\n{B},Good\n{C},24"',
        f'URL,Title\n{A},"Best\n{B},"Good, cheap"\n{C},Fair',
        f'Title,URL\n"Best,{A}\n24",{B}\n"A "fair", cheap one",{C}',
        f'URL,"Title\n{A},Best\n{B},24"\n{C},Fair',
        f'URL,Title\n"{A},Best\n{B},Good\n{C}",Fair',
        f'Note,URL\n"see\n{A}z",{A}\n"a, b\nc, d",{B}\n,{C}',
        f'URL,Title\n"{A}\n{B}",Two\n{C},One',
        f"Title,URL\nBest, by far,{A}\n{B}\nFair,{C}",
        f"URL,Clicks,Title\n{A},1,Best, by far\n{B},2,Good,,\n{C},3",
        f'"{A}\n{B}\n{C}"',
        f"{A},{B},{C}",
        f"{A}, {B},\n{C}",
        f"URL\n{A};{B}\n{C};",
        f"{A} {B}\t{C}",
        f"'{A}', '{B}', <{C}>",
        f'["{A}","{B}","{C}"]',
        f'[\n  "{A}",\n  "{B}",\n  "{C}"\n]',
        "x.example/a,x.example/b,x.example/c",
        f"- {A}\n2. {B}\n* {C}",
        f"{A} # the first\nSecond: {B}\n# {A}z\n{C}\tThird",
        f"{A};1,5\n{B};2,5\n{C};200\n".replace(";", "\t"),
        f"{A},2024-01-31\n{B},2024-02-01\n{C},",
        f"{A},The first\n{B},The second\n{C}",
        f"Export of {A}z\n\n{A}\n{B}\n{C}",
    ],
)
def test_all_are_read(text):
    assert read(text) == ([A, B, C], [])


def test_a_hundred_rows_with_a_stray_quote_and_a_hundred_urls_on_a_line():
    urls = [f"{A}/{number}" for number in range(100)]
    titles = ['"Best' if number == 9 else "Good" for number in range(100)]
    assert read("\n".join(["URL,Title", *map(",".join, zip(urls, titles, strict=True))])) == (urls, [])
    urls[50] += f"?back={B}"
    assert read(",".join(urls)) == (urls, [])


@pytest.mark.parametrize("tails", [(",1.html", ",2.html"), (",_Texas", ",_Ohio"), (",7,a-red-mug", ",8,a-tall-jug")])
@pytest.mark.parametrize(
    "layout", ["{}\n{}", "{},{}", "URL\n{}\n{}", "{}\t1\n{}\t2", "Id,URL\n1,{}\n2,{}", "URL,Title\n{},A b\n{},C"]
)
def test_a_comma_in_a_url_cuts_nothing(layout, tails):
    urls = [A + tails[0], B + tails[1]]
    assert read(layout.format(*urls)) == (urls, [])


@pytest.mark.parametrize("url", [f"{A}?pages={B},{C}", f"{A}/w_9,logo.png/x", f"{A}/{B}", f"{A}/the%20kids'"])
def test_a_url_in_a_url(url):
    assert read(f"{url}\n{C}") == ([url, C], [])


@pytest.mark.parametrize(
    ("text", "urls", "line"),
    [
        (f"{A},17\n{B},18", [A, B], 1),
        (f"URL,Clicks\n{A},1\n{B},red,2", [A, B], 3),
        (f'URL,Note\n{A},"two\nlines"\n,{B}', [A], 4),
        (f'Title,URL,Size\nGood,{A},1\n"Best,{B},24"', [A], 3),
        (f"{A}\n[Bee]({B})", [A], 2),
        (f"URL,Clicks\nlink={A},1\n{B},2", [B], 2),
    ],
)
def test_what_is_in_doubt_is_reported(text, urls, line):
    assert read(text) == (urls, [(line, text.split("\n")[line - 1])])


def test_a_stray_quote_costs_a_baseline_no_row():
    text = f'code,url,note\nhttp_error,{A},"ask\nhttp_error,{B},\nhttp_error,{C},the 24"\n'
    assert len(read_baseline(text.encode(), "baseline")) == 3


_CELLS = st.text('ab ,;\t"\n', max_size=6).map(str.strip)
_URLS = st.lists(st.text("a1/?=&'é,;.", max_size=8), min_size=1, max_size=6).map(
    lambda paths: [f"https://x.example/{number}/{path}z" for number, path in enumerate(paths)]
)
_DELIMITERS = st.sampled_from(",;\t|")


def _unquoted_cells(characters):
    return st.lists(st.tuples(*[st.text(characters, max_size=4)] * 2), min_size=1, max_size=6)


def as_csv(rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(_CELLS, min_size=1, max_size=4), max_size=4), _DELIMITERS)
def test_sound_csv_is_read_as_written(rows, delimiter):
    assert split_rows(as_csv(rows, delimiter), delimiter) == rows


@settings(derandomize=True, deadline=None)
@given(_URLS, _DELIMITERS, st.data())
def test_a_sound_table_gives_its_urls(urls, delimiter, data):
    rows = [["Title", "URL", "Note"], *([data.draw(_CELLS), url, data.draw(_CELLS)] for url in urls)]
    assert read(as_csv(rows, delimiter)) == (list(map(normalise, urls)), [])


@settings(derandomize=True, deadline=None)
@given(_URLS, st.sampled_from(["\n", "\r", ",", ", ", ";", " ", "\t", ",\n"]), st.sampled_from(["{}", '"{}"', "<{}>"]))
def test_a_list_gives_its_urls_or_a_doubt(urls, separator, wrapping):
    found = read(separator.join(map(wrapping.format, urls)))
    assert len(found.urls) == len(urls)
    assert found.urls == list(map(normalise, urls)) or found.invalid


@settings(derandomize=True, deadline=None)
@given(_unquoted_cells('a "') | _unquoted_cells("a ,;"), _DELIMITERS)
def test_a_table_without_quoting_loses_no_row_in_silence(cells, delimiter):
    urls = [f"{A}/{number}/" for number in range(len(cells))]
    rows = [(before, url, after) for url, (before, after) in zip(urls, cells, strict=True)]
    found = read("\n".join(map(delimiter.join, [("Title", "URL", "Note"), ("", B, ""), *rows])))
    assert [url for url in urls if url not in found.urls and url not in str(found.invalid)] == []


@settings(derandomize=True, deadline=None)
@given(st.lists(st.binary(max_size=4) | st.sampled_from([A.encode(), b"URL", *(bytes([c]) for c in b'",;\t\n #[<')])))
def test_any_bytes_give_urls_or_a_refusal(parts):
    try:
        found = read_url_list(b"".join(parts), "list")
    except AuditError as refusal:
        assert str(refusal).startswith("list ")
    else:
        assert found.urls == list(map(normalise, found.urls)) != []
