"""The text that pages had in the run before. Only what has changed takes room, and only until the run after."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import pack_keys, unpack_keys, without_blocks
from dupcrawl.store.database import ID_OF, Database
from dupcrawl.store.frontier import OF_THIS_SOURCE
from dupcrawl.store.packing import BEFORE_WORDS, pack, unpack


class PastText(NamedTuple):
    keys: bytes
    left_out: bytes
    packed_words: bytes

    def words(self, also_left_out: bytes = b"") -> str:
        left_out = pack_keys({*unpack_keys(self.left_out), *unpack_keys(also_left_out)})
        return without_blocks(unpack(self.packed_words).decode(), self.keys, left_out)


class PastTexts:
    def __init__(self, database: Database) -> None:
        self._database = database
        # The body and the text that the words were packed after will be gone.
        database.connection.create_function("packed_alone", 3, lambda *packed: pack(database.bodies.words(*packed)))

    def keep(self, run: int | None, page: PageId, new_keys: bytes | None) -> None:
        """Before the page's response is replaced. `new_keys` is None if it stays, and empty if the page is gone.

        A page that was unchanged when a cut run read it may have changed by the time that it is read again.
        """
        if run is None:
            return
        words = f"packed_alone({BEFORE_WORDS}, readings.words)"
        blobs = ", ".join(f"CASE WHEN keys != ?3 THEN {value} END" for value in ("keys", "left_out", words))
        self._database.execute(
            f"""INSERT INTO past_texts SELECT ?1, page, {blobs} FROM responses
            JOIN readings ON readings.response = responses.id JOIN contents ON contents.response = responses.id
            WHERE page = ?2 AND status = 200 AND all_words > 0 AND {OF_THIS_SOURCE} AND (run <= ?1 OR EXISTS (
                SELECT 1 FROM past_texts AS kept WHERE kept.run = ?1 AND kept.page = ?2 AND kept.words IS NULL))
            ON CONFLICT (run, page) DO UPDATE SET keys = excluded.keys, left_out = excluded.left_out,
                words = excluded.words WHERE past_texts.words IS NULL""",
            *(run, page, new_keys),
        )

    def carry_over(self, run: int | None, next_run: int, urls: Iterable[str]) -> None:
        """For pages that are gone, and whose text is still looked for."""
        self._database.execute_each(
            f"""REPLACE INTO past_texts SELECT ?, page, keys, left_out, words FROM past_texts
            WHERE run = ? AND page = {ID_OF.format("?")}""",
            ((next_run, run, url) for url in urls),
        )

    def unchanged(self, run: int) -> Iterator[PageId]:
        """Also those whose stored response is gone, as an earlier preview's are, if their hash is the same."""
        return self._database.column(
            """SELECT page FROM past_texts WHERE run = ?1 AND words IS NULL
            UNION SELECT page FROM past_pages JOIN frontier USING (page) JOIN contents USING (response)
            WHERE run = ?1 AND content_hash = hash""",
            run,
        )

    def changed(self, run: int) -> Iterator[tuple[PageId, PastText, bytes]]:
        """Each with the blocks that are now left out of it."""
        rows = self._database.execute(
            """SELECT page, keys, past_texts.left_out, past_texts.words, contents.left_out
            FROM past_texts JOIN frontier USING (page) JOIN contents USING (response)
            WHERE run = ? AND past_texts.words IS NOT NULL""",
            run,
        )
        return ((page, PastText(keys, left_out, words), now) for page, keys, left_out, words, now in rows)

    def changed_pages(self, run: int) -> set[PageId]:
        """The pages of `changed`, without reading their texts."""
        return set(
            self._database.column(
                """SELECT page FROM past_texts JOIN frontier USING (page) JOIN contents USING (response)
                WHERE run = ? AND past_texts.words IS NOT NULL""",
                run,
            )
        )

    def count_changed(self, run: int) -> int:
        return int(self._database.value("SELECT count(*) FROM past_texts WHERE run = ? AND words IS NOT NULL", run))

    def of(self, run: int, page: PageId) -> PastText | None:
        sql = "SELECT keys, left_out, words FROM past_texts WHERE run = ? AND page = ? AND words IS NOT NULL"
        row = self._database.execute(sql, run, page).fetchone()
        return PastText(*row) if row else None
