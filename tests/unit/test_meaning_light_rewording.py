"""Light rewordings: which pages are lined up word by word, and what passes for one."""

import re

import numpy as np
import pytest

from dupcrawl.explain.explanation import explain
from dupcrawl.model.words import normalised_words
from dupcrawl.similarity.meaning.light_rewording import LONGEST_ALIGNED, scattered_swaps
from dupcrawl.similarity.meaning.neighbours import AlikePages
from dupcrawl.similarity.meaning.vectors import unit
from meaning_fakes import FakeEncoder, analysed, direction, needs

AXES = np.eye(64, dtype=np.float32)
FORM = (
    "This {} jacket is {} for long {} in the {}. Its {} keeps out {} rain, and {} seam is {}. "
    "The {} adjusts with {} hand, and the {} are big {} for a map."
)
ORIGINAL = "light made days hills fabric heavy every taped hood one pockets enough"
REWORDED = "slim designed outings fells cloth hard each sealed cowl either pouches sufficiently"
OTHER_FACTS = "red sold nights city lining warm no visible belt your sleeves only"


def filled(words):
    return FORM.format(*words.split())


def swaps(ours, theirs, cosine=0.9):
    found, mirrored = (scattered_swaps(*map(normalised_words, two), cosine) for two in ((ours, theirs), (theirs, ours)))
    assert found == mirrored
    return found


def test_the_words_that_changed_are_read_in_pairs():
    phrases = swaps(filled(ORIGINAL), filled(REWORDED)).phrases
    assert (phrases[::2], phrases[1::2]) == (ORIGINAL.split(), REWORDED.split())


@pytest.mark.parametrize(
    ("ours", "theirs", "cosine"),
    [
        (filled("leeds " * 12), filled("york " * 12), 0.9),
        (filled(ORIGINAL), filled(REWORDED), 0.8),
        (filled("1 2 3 4 a b c d e f g h"), filled("5 6 7 8 i j k l m n o p"), 0.9),
        (filled(ORIGINAL) + " Wash it cold." * 4, filled(REWORDED) + " Buy one today." * 4, 0.9),
        (filled(ORIGINAL) + " Wash it cold." * 70, filled(REWORDED) + " Wash it cold." * 70, 0.999),
        (ORIGINAL, REWORDED, 0.9),
        (filled(ORIGINAL), filled(ORIGINAL), 1),
    ],
    ids=["one subject", "meaning lost", "other figures", "text of its own", "one corner", "other sentences", "same"],
)
def test_what_the_words_rule_out(ours, theirs, cosine):
    assert swaps(ours, theirs, cosine) is None


def test_a_long_text_is_sampled_from_start_to_end():
    ours, theirs = (" ".join(f"the same{n} {word}{n}" for n in range(200)) for word in ("big", "large"))
    assert swaps(ours, theirs).phrases[::2] == [f"big{n}" for n in range(0, 200, 10)]


def neighbours_of_first(cosines, lengths=None, first_duplicate=None, barred=(), reworded=None):
    lengths = np.array(lengths or [500] * len(cosines), np.float32)
    firsts = np.array(first_duplicate or range(len(cosines)))

    def words_of(place):
        own = f"this jacket is {' '.join(f'word{place}x{n}' for n in range(30))}"
        return normalised_words({0: filled(ORIGINAL), reworded: filled(REWORDED)}.get(place, own))

    neighbours = AlikePages(lengths, firsts, lambda place, others: others[~np.isin(others, barred)], words_of)
    neighbours.note(0, np.array([-np.inf, *cosines[1:]], np.float32))
    return {other for other, _ in neighbours.of(0)}


def test_only_pages_that_could_be_rewordings_take_a_place():
    cosines = [1, 0.8, *[0.9] * 30]
    assert neighbours_of_first(cosines, barred=range(2, 32)) == {1}
    assert neighbours_of_first(cosines, lengths=[500, 600, *[200, 900] * 15]) == {1}
    assert neighbours_of_first(cosines, first_duplicate=[0, 1, *[2] * 30]) == {1, 2}
    assert neighbours_of_first([1, 0.7]) == neighbours_of_first([1, 0.9], lengths=[LONGEST_ALIGNED + 1] * 2) == set()


def test_shared_wording_finds_a_page_behind_a_whole_range():
    found = neighbours_of_first([1, 0.8, 0.95, *[0.9] * 1000], reworded=1)
    assert {1, 2} <= found
    assert len(found) == 10


class SynonymEncoder(FakeEncoder):
    """A jacket has a cosine of 0.89 with another, and of 0.91 with the rest of the range. Only words tell more."""

    def encode(self, passages):
        self.seen += passages
        synonyms = dict(zip(REWORDED.split(), ORIGINAL.split(), strict=True))
        vectors = []
        for passage in passages:
            if "jacket" in passage:
                vectors.append(0.89**0.5 * AXES[0] + 0.11**0.5 * AXES[1 + "lsr".index(passage[5])])
            elif number := re.match(r"Coat (\d+)", passage):
                vectors.append(0.93**0.5 * AXES[0] + 0.07**0.5 * AXES[10 + int(number[1])])
            else:
                vectors.append(unit(direction(synonyms.get(passage, passage))))
        return np.array(vectors)


@needs("py3langid", "stopwordsiso")
def test_a_light_rewording_is_found_behind_nearer_pages_and_a_sibling_is_not(site):
    for path, words in {"/jacket": ORIGINAL, "/reworded": REWORDED, "/sibling": OTHER_FACTS}.items():
        site.add(path, f"<p>{filled(words)}</p>")
    for number in range(8):
        site.add(f"/coat-{number}", f"<p>Coat {number}{f' is what we wear with hat{number}' * 6}.</p>")
    site.audit(min_words="20")

    def paired(encoder, **arguments):
        return {page.url for page in analysed(site.out, encoder, **arguments).pages if page.meaning_group}

    assert paired(SynonymEncoder(), meaning_threshold="0.96") == set()
    assert paired(SynonymEncoder(), meaning_model="some/model") == set()
    expected = {site.url("/jacket"), site.url("/reworded")}
    assert paired(SynonymEncoder()) == expected
    again = SynonymEncoder()
    assert paired(again) == expected
    assert again.seen == []
    lines = explain({"out": str(site.out), "meaning": "true"}, ["/jacket", "/reworded"])
    assert "A 0.89  This light jacket" in "\n".join(line.plain for line in lines)
