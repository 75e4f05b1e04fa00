import pytest

from dupcrawl.extract.tabular.redirects import read_redirects
from dupcrawl.model.errors import AuditError


def read(text, encoding="utf-8"):
    return [row[:2] for row in read_redirects(text.encode(encoding), "The file", "own.csv").rows]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("from,to\n/caf%C3%A9,https://a.example/new\n", "utf-8"),
        ("To ; FROM\r\n a.example/new ; /café \r\n;\r\n", "utf-8-sig"),
        ("Redirect from\tRedirect to\n/café\thttps://A.example:443/new#part", "utf-16"),
        ("source,target,regex,code\n/café,https://a.example/new,0,301\n/café,https://a.example/new,0,301", "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text, encoding) == [("/caf%C3%A9", "https://a.example/new")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("/a,/b\n/b,/c\n/c,/b", "line 3: these redirects form a loop: /b → /c → /b"),
        ("/a,/a", "line 2: these redirects form a loop"),
        ("/a,/b\n/a,/c", "line 3: /a has two different targets"),
        ("/a,", "line 2: a redirect needs both"),
        ("about us,/b", 'line 2: "about us" is not a URL'),
        ("/blog/*,/news/", "is a pattern"),
        ("/#/about,/about", "browsers do not send"),
        ("/a,/b,302", "is temporary"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(rows, message):
    with pytest.raises(AuditError, match=message):
        read(f"from,to,status\n{rows}")


def test_a_file_without_the_columns_is_refused():
    with pytest.raises(AuditError, match="lacks the columns from and to"):
        read("/a,/b\n")
