"""Traffic files: how they are read, and what their clicks decide."""

import io
import zipfile

import pytest
import xlsxwriter

from dupcrawl.extract.traffic import sheets
from dupcrawl.extract.traffic.cells import count_in
from dupcrawl.extract.traffic.export import open_export
from dupcrawl.model.errors import AuditError
from sites import Answer, prose
from stored import NOINDEX, Audited, page, raw, short

A, B = "https://a.example/a", "https://a.example/caf%C3%A9"
T = prose("text")


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(f"{name}.csv", text)
    return data.getvalue()


def workbook(*tables):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in tables:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def read(data, url_column=None, clicks_column=None):
    data = data.encode() if isinstance(data, str) else data
    return open_export(data, "The file").figures("file", url_column, clicks_column).rows


QUERIES = f"Top queries,Clicks,Impressions,CTR,Position\n{A},7,70,10%,1\n" + "rope,1,2,50%,3\n" * 9
EXPORTS = {
    "Search Console": zipped(
        Queries=QUERIES,
        Filters=f"Filter,Value\nPage,{A}\n",
        Pages=f'Top pages,Clicks,Impressions,CTR,Position\n{A}#x,"1,200",9000,13%,2.5\n{B},3,40,7.5%,9\n',
    ),
    "in Thai": f"หน้า,การคลิก,การแสดงผล,CTR,ตำแหน่ง\n{A},1200,9000,13%,2.5\nhttps://a.example/café,3,40,7.5%,9\n",
    "resaved in German": f"Seiten;Klicks;Impressionen;CTR;Position\n{A};1.200;9.000;13,3 %;2,5\n{B};3;40;7,5 %;9\n",
    "two periods": "Top pages,Last 7 days Clicks,Previous 7 days Clicks,Last 7 days Impressions,Previous 7 days "
    f"Impressions,CTR,CTR,Position,Position\n{A},1200,1,9000,2,13%,1%,2,3\n{B},3,9,40,90,7%,1%,9,9\n",
    "workbook": workbook(
        [["クエリ", "クリック数"], ["rope", 5]],
        [["ページ", "クリック数", "表示回数", "CTR", "順位"], [A, 1200, 9000, 0.133, 2.125], [B, 3, 40, 0.075, 9]],
    ),
    "Bing": f'"Page","Impressions","Clicks","CTR","Avg. Position"\n"{A}","9000","1200","13.3","2"\n{B},40,3,7.5,9\n',
    "Screaming Frog": "Address,Status Code,Canonical Link Element 1,Impressions,Word Count,GA4 Sessions,Clicks\n"
    f"{A},200,{A},9000,5,1,1200\n{B},200,{A},40,5,1,3\n",
}
WITHOUT_IMPRESSIONS = {
    "Ahrefs": f"#\tURL\tUR\tTraffic\tTraffic value\n1\t{A}\t9\t1200\t5\n2\t{B}\t8\t3.4\t1\n".encode("utf-16"),
    "Ahrefs compared": f"URL,Previous traffic,Current traffic,Traffic change\n{A},1,1200,5\n{B},8,3,-5\n",
    "Semrush": f"URL,Traffic (%),Number of Keywords,Traffic,Adwords Positions\n{A},99.7,4,1200,0\n{B},0.3,1,3,0\n",
    "with a title": f"Site:,https://a.example/\n,\nURL,Visits\nTotal,1203\n{A},1 200\n{B},3\n",
}


@pytest.mark.parametrize("tool", [*EXPORTS, *WITHOUT_IMPRESSIONS])
def test_each_tools_export_is_read_as_it_is_saved(tool):
    impressions = (9000, 40) if tool in EXPORTS else (None, None)
    assert read((EXPORTS | WITHOUT_IMPRESSIONS)[tool]) == list(zip((A, B), (1200, 3), impressions, strict=True))


def test_analytics_names_paths_below_its_comments():
    text = "# ---\n# Landing page, by sessions\n\nLanding page,Sessions,Users\n,9,9,Grand total\n(not set),4,4\n"
    text += "/,3,1\n/a?x=1,2,1\n\n# Start date\nNth day,Sessions\n0001,5\n"
    assert read(text) == [("/", 3, None), ("/a?x=1", 2, None)]


@pytest.mark.parametrize("data", [zipped(Table=f"URL,Last crawled\n{A},2026-01-02\n", Chart="Date,Pages\n"), f"{A}\n"])
def test_a_list_without_figures_is_worth_its_urls(data):
    assert read(data) == [(A, None, None)]


@pytest.mark.parametrize(
    ("text", "count"),
    {"1,234.5": 1234.5, "1.234,5": 1234.5, "0.125": 0.125, "1,23,456": 123456, "1.2K": 1200, "٣": 3, "x": None}.items(),
)
def test_numbers_of_any_locale(text, count):
    assert count_in(text) == count


def test_an_ambiguous_column_is_refused_and_can_be_named():
    text = f"From,To,June,July\n{A},{B},1,2\n"
    with pytest.raises(AuditError, match=r'URLs: 1 "From", 2 "To"\. Name it .* traffic_url_column'):
        read(text)
    with pytest.raises(AuditError, match=r'clicks: 3 "June", 4 "July"\. Name it .* traffic_clicks_column'):
        read(text, "to")
    assert (read(text, "to", "4"), read(text, "1", "none")) == ([(B, 2, None)], [(A, None, None)])


@pytest.mark.parametrize(
    ("data", "said"),
    [(QUERIES, "no column of URLs"), (b"", "no column of URLs"), (EXPORTS["workbook"][:900], "damaged")],
    ids=["queries", "empty", "cut"],
)
def test_what_is_no_export_by_page_is_refused(data, said):
    with pytest.raises(AuditError, match=said):
        read(data)


def test_an_archive_that_unpacks_past_the_limit_is_refused(monkeypatch):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", " " * 2000)
    monkeypatch.setattr(sheets, "LARGEST", 1000)
    with pytest.raises(AuditError, match="holds over 1,000 bytes"):
        read(data.getvalue())


@pytest.mark.parametrize(
    ("clicks", "kept"),
    [
        ((5, 10, 0), ("/bb", "traffic")),
        ((4, 9, 0), ("/a", "url")),
        ((6, 11, 0), ("/a", "url")),
        ((0, 10, 900), ("/bb", "traffic")),
    ],
)
def test_a_clear_lead_in_clicks_decides_the_keeper(clicks, kept):
    pages = {"/a": page(T), "/bb": page(T), "/hidden": page(T, head=NOINDEX)}
    (cluster,) = Audited(pages, clicks=dict(zip(pages, clicks, strict=True))).rows["clusters"]
    assert (short(cluster.keeper), cluster.keeper_basis) == kept


def test_clicks_rank_causes_of_one_severity():
    pages = {f"/{name}{end}": page(prose(name)) for name, end in ("a ", "a/", "b ", "b/", "c ")}
    pages = {path.strip(): answer for path, answer in pages.items()} | {
        "/c?ref=1": page(prose("c"), "/c?ref=1", listings=0)
    }
    causes = Audited(pages, clicks={"/c": 7, "/c?ref=1": 1, "/a": 2}).rows["causes"]
    assert [(cause.kind, cause.clicks) for cause in causes] == [("parameters", 8), ("trailing_slash", 2)]


def test_clicks_on_what_cannot_rank():
    wrong = {"/gone": raw(status=404, listings=0), "/hidden": page(T, head=NOINDEX, listings=0)}
    wrong |= {"/copy": page(prose(1), "/a", listings=0)}
    fine = {"/a": page(prose(1)), "/old": raw(status=301, location="/a"), "/cart": page(["cart"], head=NOINDEX)}
    audit = Audited(wrong | fine | {"/unseen": raw(status=404)}, clicks=dict.fromkeys(wrong | fine, 1))
    assert set(audit.raised("traffic_to_non_indexable")) == set(wrong)


def test_an_audit_with_two_files_and_a_later_analysis(site):
    site.add_unique(2)
    site.add("/campaign", prose("campaign"), listed=False)
    site.serve("/lost", Answer(status=404), listed=False)
    search, visits = site.folder / "search, last week.csv", site.folder / "visits.csv"
    visits.write_text("Page path,Views\n/unique-0,2\n/unique-0?utm_source=a,3\n/campaign,4\n/lost,1\n")
    search.write_text(f"URL,Clicks,Impressions\n{site.url('/unique-0')},10,99\n{A},5,50\n")
    assert "1 of 2 rows in search, last week.csv matched" in site.audit(traffic=search).said
    search = search.rename(site.folder / "search.csv")
    audit = site.audit(traffic=f"{search},{visits}")
    assert {path: (row["found_by"], row["clicks"], row["impressions"]) for path, row in audit.pages.items()} == {
        "/campaign": ("traffic", "4", ""),
        "/lost": ("traffic", "1", ""),
        "/unique-0": ("sitemap", "15", "99"),
        "/unique-1": ("sitemap", "", ""),
    }
    assert set(audit.findings) == {("traffic_to_non_indexable", "/lost")} and "Outside the site: 1" in audit.said
    visits.unlink()
    assert site.audit(verb="analyze").tables["pages"] == audit.tables["pages"]
    assert site.audit(verb="analyze", traffic=search).pages["/unique-0"]["clicks"] == "10"
    assert "the columns are URL, Clicks" in site.audit(traffic=search, traffic_clicks_column="Hits", exits=2).said
