"""Adds a shard's crawl to the latest run of another store. Each store has ids of its own, so pages go by URL."""

from dupcrawl.store.database import ID_OF, Database
from dupcrawl.store.frontier import BETTER_WAY, NEWEST_RESPONSE, OF_THIS_SOURCE, WITH_URLS, State

_PAGE = ID_OF.format("?1")
_FRONTIER = "state, purpose, found_by, hops, listings, sitemap, alternates, entry, shut_out"
_RESPONSE = "status, headers, failure, detail, size, html_hash, is_rendered, is_cut, dictionary, body, rendered"
_DERIVED = {
    "readings": "recipe, signals, all_words, keys, words, text, links",
    "contents": "hash, words, text_bytes, signature, left_out",
}
_DONE = f"state = {State.DONE}"


def absorb(target: Database, run: int, shard: Database) -> None:
    target.give_ids(shard.column(f"SELECT url FROM {WITH_URLS} ORDER BY page"))
    target.execute_each(
        f"""INSERT INTO frontier (page, {_FRONTIER}) VALUES ({_PAGE}, {_marks(_FRONTIER)})
        ON CONFLICT (page) DO UPDATE SET found_by = {BETTER_WAY},
            shut_out = max(shut_out, excluded.shut_out), state = min(state, excluded.state),
            purpose = min(purpose, excluded.purpose)""",
        shard.execute(f"SELECT url, {_FRONTIER} FROM {WITH_URLS}"),
    )
    _copy_pages(target, run, shard)
    target.execute_each("REPLACE INTO sitemaps VALUES (?, ?)", shard.execute("SELECT * FROM sitemaps"))
    target.execute_each(
        "REPLACE INTO listing_faults VALUES (?, ?, ?, ?)", shard.execute("SELECT * FROM listing_faults")
    )
    target.execute_each("INSERT OR IGNORE INTO embeddings VALUES (?, ?, ?)", shard.execute("SELECT * FROM embeddings"))


def _copy_pages(target: Database, run: int, shard: Database) -> None:
    fetched = f"SELECT url FROM {WITH_URLS} WHERE {_DONE}"
    target.execute_each("INSERT OR IGNORE INTO dictionaries VALUES (?, ?)", shard.execute("SELECT * FROM dictionaries"))
    target.execute_each(f"DELETE FROM responses WHERE page = {_PAGE} AND {OF_THIS_SOURCE}", shard.execute(fetched))
    target.execute_each(
        f"INSERT INTO responses (page, run, {_RESPONSE}) VALUES ({_PAGE}, {run}, {_marks(_RESPONSE)})",
        shard.execute(
            f"SELECT url, {_RESPONSE} FROM {WITH_URLS} JOIN responses ON responses.id = response AND {_DONE}"
        ),
    )
    target.execute_each(
        f"UPDATE frontier SET response = {NEWEST_RESPONSE} WHERE page = {_PAGE}", shard.execute(fetched)
    )
    response = f"(SELECT response FROM frontier WHERE page = {_PAGE})"
    for table, columns in _DERIVED.items():
        target.execute_each(
            f"INSERT INTO {table} (response, {columns}) VALUES ({response}, {_marks(columns)})",
            shard.execute(f"SELECT url, {columns} FROM {WITH_URLS} JOIN {table} USING (response) WHERE {_DONE}"),
        )


def _marks(columns: str) -> str:
    return ", ".join("?" for _ in columns.split(","))
