"""The second look at short pages: who gets one, and what passes it."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dupcrawl.explain.explanation import explain
from dupcrawl.model.words import normalised_words
from dupcrawl.similarity.meaning.passages import split_sentences
from dupcrawl.similarity.meaning.second_look import Phrasing, may_be_rewording, sentences_agree, shared_word_pairs
from dupcrawl.similarity.meaning.shortlist import Shortlist
from dupcrawl.similarity.meaning.vectors import PageVectors, unit
from meaning_fakes import WORDINGS, FakeEncoder, analysed, needs

AXES = np.eye(64, dtype=np.float32)


def text(wording, facts):
    """A sentence for each fact."""
    return " ".join(WORDINGS[wording].format("tea", f"fact{fact}", "cups") for fact in facts)


def shortlisted(means, long=(), first_duplicate=None, barred=()):
    places = np.arange(len(means))
    clusters = np.array(first_duplicate or places)

    def allowed(place, others):
        return others[~np.isin(others, barred) & (clusters[others] != clusters[place])]

    shortlist = Shortlist(~np.isin(places, long), clusters, allowed)
    for place, cosines in enumerate(unit(means) @ unit(means).T):
        cosines[place] = -np.inf
        shortlist.note(place, cosines)
    return {(pair.one, pair.other): pair.is_nearest for pair in shortlist.pairs}


def family(size, cosine=0.85):
    return cosine**0.5 * AXES[0] + (1 - cosine) ** 0.5 * AXES[1 : size + 1]


@given(st.lists(st.text(max_size=30) | st.sampled_from([". ", "\n", "。"]), max_size=20))
def test_sentences_hold_all_of_the_text(pieces):
    sentences = split_sentences("".join(pieces))
    assert "".join("".join(sentences).split()) == "".join("".join(pieces).split())
    assert all(sentences)


@pytest.mark.parametrize(
    "sentences",
    [
        [
            "Kettle\nIt holds 1.7 litres, which is enough for seven cups. ",
            "Its lid springs open at the touch of a button. Buy!",
        ],
        ["この旅館は山の中の静かな谷にあります。", "露天風呂からは川と森がよく見えます。"],
    ],
)
def test_a_fragment_stays_with_a_sentence(sentences):
    assert split_sentences("".join(sentences)) == [sentence.strip() for sentence in sentences]


def test_a_pair_must_stand_out_from_a_range_of_similar_pages():
    assert shortlisted(family(2)) == {(0, 1): True}
    assert shortlisted(family(2, 0.75)) == shortlisted(family(2), long=[1]) == shortlisted(family(8)) == {}
    means = family(8)
    means[1] += 0.3 * AXES[1]
    assert shortlisted(means) == {(0, 1): True}


def test_a_nearer_page_is_noted():
    means = family(3)
    means[1] += 0.3 * AXES[1]
    assert shortlisted(means) == {(0, 1): True, (0, 2): False, (1, 2): False}


def test_copies_and_translations_make_no_crowd():
    assert (0, 1) in shortlisted(family(6), barred=[2, 3, 4, 5])
    assert (0, 1) in shortlisted(family(2)[[0, 1, 1, 1, 1]], first_duplicate=[0, 1, 1, 1, 1])


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        (text("plain", "1234"), text("formal", "1234"), True),
        (text("plain", "1234"), text("formal", "1278"), True),
        (text("plain", "1234"), text("formal", "1678"), False),
        (text("plain", "12aa"), text("formal", "5678"), True),
        (text("plain", "abcd"), text("plain", "efgh"), False),
        (text("plain", "abc"), text("formal", "abcdef"), False),
        (text("plain", "ab"), text("formal", "ab"), False),
        (text("plain", "a" * 20), text("formal", "a" * 20), False),
    ],
    ids=["same figures", "half", "other figures", "few figures", "one form", "a part", "two sentences", "long"],
)
def test_what_the_words_rule_out(ours, theirs, expected):
    ours, theirs = (Phrasing(normalised_words(one), split_sentences(one)) for one in (ours, theirs))
    assert may_be_rewording(ours, theirs) == may_be_rewording(theirs, ours) == expected


@pytest.mark.parametrize(
    ("any_two", "counterparts", "shared_wording", "is_nearest", "expected"),
    [
        (0.65, 0.8, 0.03, False, True),
        (0.65, 0.8, 0.2, True, False),
        (0.6, 0.72, 0, True, False),
        (0.65, 0.8, 0.075, True, True),
        (0.65, 0.8, 0.075, False, False),
        (0.88, 0.9, 0, True, False),
    ],
    ids=["rewording", "shared wording", "weak matches", "close call", "close call with a nearer page", "all alike"],
)
def test_sentences_need_counterparts_in_other_words(any_two, counterparts, shared_wording, is_nearest, expected):
    said = any_two**0.5 * AXES[0] + (counterparts - any_two) ** 0.5 * AXES[1:6]
    own = (1 - counterparts) ** 0.5
    ours, theirs = (PageVectors(said + own * AXES[n : n + 5], np.ones(5, np.float32)) for n in (10, 20))
    assert sentences_agree(ours, theirs, shared_wording, is_nearest=is_nearest) == expected


@needs("py3langid")
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Der Wasserkocher schaltet sich von selbst ab, sobald das Wasser kocht.", True),
        ("水烧开以后,这个水壶会自动断电,所以不用一直看着它。", True),
        ("Su kaynadığında ısıtıcı kendiliğinden kapanır, başında beklemeniz gerekmez.", False),
    ],
)
def test_only_the_languages_of_the_model_get_a_second_look(sentence, expected):
    assert Phrasing("", [sentence]).is_in_known_language() == expected


def test_shared_wording_counts_pairs_of_words():
    assert shared_word_pairs("a b c d e", "d e x\na b") == 0.5


class SentenceEncoder(FakeEncoder):
    """Any two pages have a cosine of 0.8. Only their sentences tell what they say."""

    def encode(self, passages):
        self.seen += passages
        vectors = []
        for passage in passages:
            facts = [ord(letter) - ord("a") for letter in re.findall(r"fact(\w)", passage)]
            if len(facts) == 1:
                vectors.append(AXES[0] + AXES[1 + facts[0]])
            else:
                vectors.append(2 * AXES[0] + AXES[30 + "WCH".index(passage[0])])
        return np.array(vectors)


@needs("py3langid", "stopwordsiso")
def test_a_short_rewording_is_found_unless_the_user_draws_the_line(site):
    site.add("/tea", f"<p>{text('plain', 'abcde')}</p>")
    site.add("/reworded", f"<p>{text('formal', 'edcba')}</p>")
    site.add("/other", f"<p>{text('casual', 'fghij')}</p>")
    site.audit()

    def paired(encoder, **arguments):
        pages = analysed(site.out, encoder, **arguments).pages
        return {page.url: float(page.meaning_similarity) for page in pages if page.meaning_group}

    assert paired(SentenceEncoder(), meaning_threshold="0.94") == {}
    assert paired(SentenceEncoder(), meaning_model="some/model") == {}
    expected = dict.fromkeys(map(site.url, ("/tea", "/reworded")), pytest.approx(0.8, abs=0.001))
    assert paired(SentenceEncoder()) == expected
    again = SentenceEncoder()
    assert paired(again) == expected
    assert again.seen == []

    def shown(other):
        lines = explain({"out": str(site.out), "meaning": "true"}, ["/tea", other])
        return re.findall(r"^(?:A \d|B {7}).*fact(\w)", "\n".join(line.plain for line in lines), re.MULTILINE)

    assert shown("/reworded") == list("aabbccddee")
    assert shown("/other") == []
