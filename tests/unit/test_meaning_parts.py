"""Passages, their agreement, the search and topic names, each on its own."""

import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dupcrawl.model.work import NO_PROGRESS
from dupcrawl.similarity.meaning.agreement import Judgement, Thresholds, judge
from dupcrawl.similarity.meaning.passages import split_passages
from dupcrawl.similarity.meaning.search import PairSearch
from dupcrawl.similarity.meaning.topic_names import TopicWords, name_topics
from dupcrawl.similarity.meaning.topics import find_topics
from dupcrawl.similarity.meaning.vectors import PageVectors, unit
from meaning_fakes import needs
from sites import prose

AXES = np.eye(32, dtype=np.float32)


def page(*subjects):
    """Passages on different subjects have a cosine of 0.75, as on one site."""
    return PageVectors(unit(3**0.5 * AXES[0] + AXES[list(subjects)]), np.ones(len(subjects), np.float32))


@given(st.lists(st.text(max_size=30), max_size=10), st.integers(1, 60))
def test_passages_hold_all_of_the_text(pieces, repeats):
    text = "".join(pieces) * repeats
    passages = split_passages(text)
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(0 < len(passage) <= 900 for passage in passages)


@pytest.mark.parametrize(
    ("sentence", "longest"), [("第{}家商店每天早上九点开门。", 300), ("ร้านที่{}เปิดทุกเช้าตอนเก้าโมง", 900), ("QUJD{}", 900)]
)
def test_text_without_spaces_is_cut_too(sentence, longest):
    passages = split_passages("".join(map(sentence.format, range(500))))
    assert all(longest / 3 <= len(passage) <= longest for passage in passages)
    assert all(passage[0].isalnum() for passage in passages)
    assert "。" not in sentence or all(passage.endswith("。") for passage in passages)


def test_an_edit_leaves_most_passages_as_they_were():
    sentences = [" ".join(prose(number, 15)) + "." for number in range(300)]
    before = split_passages(" ".join(sentences))
    after = split_passages(" ".join(["A new opening of some length, which shifts all that follows it.", *sentences]))
    assert len(before) > 30
    assert len(set(after) - set(before)) <= 3


def test_pages_that_share_only_one_half_are_no_pair():
    ours = page(1, 2, 3, 4, 5, 6)
    half = judge(ours, page(1, 2, 3, 7, 8, 9), Thresholds(0.94), lambda: 0.5)
    assert half.similarity > 0.94
    assert not half.is_pair
    assert judge(ours, page(6, 5, 4, 3, 2), Thresholds(0.94), lambda: 0.5).is_pair
    assert not judge(ours, page(1, 2, 3), Thresholds(0.94), lambda: 0.5).is_pair


@pytest.mark.parametrize(
    ("vocabulary", "finds_rewrites", "is_pair"), [(0.1, True, True), (0.4, True, False), (0.1, False, False)]
)
def test_a_rewrite_in_other_words_may_lie_further_off(vocabulary, finds_rewrites, is_pair):
    length = np.ones(1, np.float32)
    ours, theirs = PageVectors(AXES[:1], length), PageVectors(0.9 * AXES[:1] + 0.19**0.5 * AXES[1], length)
    judgement = judge(ours, theirs, Thresholds(0.94, finds_rewrites), lambda: vocabulary)
    assert judgement == (pytest.approx(0.9), is_pair)


@pytest.mark.parametrize("is_pair", [True, False])
def test_a_huge_family_costs_a_bounded_number_of_tries(is_pair):
    # Two tight halves: no page has one of the other half among its nearest.
    noise = np.random.default_rng(0).normal(0, 0.001, (1000, 32)).astype(np.float32)
    means, tries = unit(AXES[0] + 0.2 * AXES[1 + np.arange(1000) % 2] + noise), []
    search = PairSearch(1000, lambda _, others: others, lambda *pair: tries.append(pair) or Judgement(0.99, is_pair))
    search.run(means, Thresholds(0.94), NO_PROGRESS)
    assert len(tries) <= 61 * 1000
    assert list(map(len, search.groups.of_two_or_more())) == ([1000] if is_pair else [])


def test_a_rewrite_is_tried_only_where_it_stands_out():
    # Each page has a cosine of 0.9 with the others of its kind: two of the first kind, and three of the second.
    means = unit(3 * AXES[[0, 0, 1, 1, 1]] + AXES[2:7])
    search = PairSearch(5, lambda _, others: others, lambda *pair: Judgement(0.95, True))
    search.run(means, Thresholds(0.94, finds_rewrites=True), NO_PROGRESS)
    assert list(search.pairs) == [(0, 1)]


def test_pages_beyond_the_sample_join_their_topic():
    themes = np.arange(3000) % 19
    noise = np.random.default_rng(0).normal(0, 0.05, (3000, 32)).astype(np.float32)
    topics = find_topics(unit(AXES[themes] + noise), np.arange(3000), 0.99)
    assert len(set(topics)) == len(set(zip(themes, topics, strict=True))) == 19


@needs("py3langid", "stopwordsiso")
def test_topic_names_skip_common_words_in_any_script():
    class Texts(contextlib.nullcontext):
        def text(self, url):
            return url

    texts = (
        "She said that it was the kettle, and they said it was the kettles that were boiling.",
        "Die Stiefel sind nicht teuer, und die Stiefel sind auch nicht schwer.",
        "我们的咖啡很好。我们每天烘焙咖啡,也卖咖啡。",
    )
    names = name_topics([TopicWords(Texts(), [text]) for text in texts])
    assert names[0] == "boiling, kettle"
    assert [name.split(", ")[0] for name in names[1:]] == ["stiefel", "咖啡"]
