"""Explains two pages: their scores, their match, whether they are one cluster, and their word diff."""

import csv
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

import numpy as np
from rich.text import Text

from dupcrawl.audit.explain_page import fact_lines, heading, what_it_is_instead
from dupcrawl.audit.explain_site import Site
from dupcrawl.audit.meaning import stored_comparison
from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.model.meaning import PassagePair
from dupcrawl.model.options import Options
from dupcrawl.model.page import Page
from dupcrawl.model.phrases import counted
from dupcrawl.model.relations import Expected, Relations
from dupcrawl.model.work import InProcess, NoProgress
from dupcrawl.similarity import scoring
from dupcrawl.similarity.diff import word_diff
from dupcrawl.similarity.lsh import Rules, candidate_groups
from dupcrawl.similarity.matching import Matching, Tools

_CONTEXT = 70
"""Characters of unchanged text on each side of a change."""
_COPIES = {
    MatchKind.EXACT_HTML: "their HTML is the same, byte for byte",
    MatchKind.SAME_CONTENT: "their main texts have the same words",
}


def pair_lines(site: Site, url: str, other_url: str) -> Iterator[Text]:
    pages = site.pages[url], site.pages[other_url]
    for letter, page in zip("AB", pages, strict=True):
        size = f"  ({counted(page.words, 'word')})" if page.is_real else ""
        yield Text.assemble((f"{letter}  {page.url}", "bold"), (size, "dim"))
    yield Text()
    if unreal := [f"{name} is {what_it_is_instead(p)}" for name, p in zip("AB", pages, strict=True) if not p.is_real]:
        yield from fact_lines({"match": "none"})
        yield heading("Not one cluster", f": {' and '.join(unreal)}. Only real pages are compared.")
        return
    options, relations = site.options, Relations(site.pages)
    texts = scoring.Text(site.texts.words(url)), scoring.Text(site.texts.words(other_url))
    kind = _copy_kind(site, pages, relations)
    similarity, jaccard = (1.0, 1.0) if kind else (scoring.similarity(*texts), scoring.jaccard(*texts))
    passes = similarity >= options.threshold, jaccard >= options.jaccard_threshold
    if kind is None and any(passes) and min(page.words for page in pages) >= max(1, options.min_words):
        kind = MatchKind.NEAR_DUPLICATE
    # The stored vectors are those of the stored text, so a trial of other selectors has none.
    meaning = stored_comparison(site.store, options, url, other_url) if site.texts is site.store.texts else None
    by_meaning = MatchKind.SAME_MEANING if meaning and not kind and _paired_by_meaning(site, url, other_url) else None
    yield from fact_lines(
        {
            "similarity": f"{similarity:.4f}, {'reaches' if passes[0] else 'under'} threshold={options.threshold}",
            "jaccard": f"{jaccard:.4f}, {'reaches' if passes[1] else 'under'} "
            f"jaccard_threshold={options.jaccard_threshold}",
            "meaning": f"{meaning[0]:.4f}" if meaning else None,
            "match": kind or by_meaning or "none",
            "expected": relations.expected(url, other_url),
        }
    )
    obstacle = _obstacle(options, pages, kind, relations)
    if obstacle is None:
        rules = " and ".join(name for name, passed in zip(("similarity", "jaccard"), passes, strict=True) if passed)
        near = f"they are near duplicates by {rules}"
        yield heading("One cluster", f": {_COPIES.get(kind or MatchKind.NEAR_DUPLICATE, near)}.")
    else:
        yield from _indirect_lines(site, pages, relations, obstacle)
    if meaning and meaning[1] and not kind:
        yield from _passage_lines(meaning[1])
    yield from _diff_lines(site.texts.text(url), site.texts.text(other_url))


def _paired_by_meaning(site: Site, url: str, other_url: str) -> bool:
    """Such a match also depends on the rest of the site, so the last analysis has the say."""
    wanted = {url, other_url, MatchKind.SAME_MEANING}
    try:
        with (site.store.folder / "pairs.csv").open(encoding="utf-8-sig", errors="replace", newline="") as file:
            return any(wanted == set(row[:3]) for row in csv.reader(file))
    except (OSError, csv.Error):
        site.notes.append("pairs.csv could not be read, so a match by meaning is not named.")
        return False


def _passage_lines(passages: Sequence[PassagePair]) -> Iterator[Text]:
    yield heading("Passages that say the same", " (a match by meaning joins no cluster)")
    for ours, theirs, similarity in passages:
        yield Text.assemble((f"A {similarity:.2f}  ", "cyan"), ours)
        yield Text.assemble(("B       ", "cyan"), theirs)


def _matching(site: Site, pages: Sequence[Page], relations: Relations, options: Options) -> Matching:
    return Matching(pages, relations, options, site.signature_of, Tools(site.texts, InProcess(), NoProgress()))


def _copy_kind(site: Site, pages: Sequence[Page], relations: Relations) -> MatchKind | None:
    """By the audit's own rules, with the search for near matches turned off."""
    only_copies = site.options.model_copy(update={"min_words": max(page.words for page in pages) + 1})
    match = _matching(site, pages, relations, only_copies).strongest.get(pages[0].url)
    return match.kind if match else None


def _obstacle(options: Options, pages: Sequence[Page], kind: MatchKind | None, relations: Relations) -> str | None:
    """Why the two pages do not join each other."""
    if kind is MatchKind.NEAR_DUPLICATE:
        one, other = (relations.ties(page.url) for page in pages)
        tie = one.shared_with(other)
        who = "they, or their canonicals," if one.canonical or other.canonical else "they"
        if tie is Expected.ALTERNATES:
            return f"{who} name each other as hreflang alternates, and a near match between alternates joins no cluster"
        return f"{who} are pages of one list, and a near match within pagination joins no cluster" if tie else None
    if kind:
        return None
    for letter, page in zip("AB", pages, strict=True):
        if not page.words:
            return f"{letter} has no main text, so it can match only a page with exactly the same HTML"
        if page.words < options.min_words:
            few = f"{letter} has {counted(page.words, 'word')}, under min_words={options.min_words}"
            return f"{few}, so it can only be an exact or same-content duplicate"
    return "both scores are under their thresholds"


def _indirect_lines(site: Site, pages: Sequence[Page], relations: Relations, obstacle: str) -> Iterator[Text]:
    if not site.is_whole:
        yield heading("They do not join each other", f": {obstacle}.")
        yield Text("Whether a chain of other pages joins them depends on every page, so only analyze can tell.")
    elif chain := _chain(site, pages, relations):
        yield heading("One cluster", f", through a chain of matches. They do not join each other: {obstacle}.")
        yield Text(f"  {pages[0].url}")
        for step in chain:
            scores = f"{step.kind}, similarity {step.similarity:.4f}, jaccard {step.jaccard:.4f}"
            yield Text.assemble(f"  -> {step.other_url}", (f"  ({scores})", "dim"))
    else:
        yield heading("Not one cluster", f": {obstacle}. No chain of matches through other pages joins them.")


def _chain(site: Site, ends: Sequence[Page], relations: Relations) -> list[Match]:
    """A shortest way from the first page to the second, over the pairs that pairs.csv would list."""
    start, goal = (page.url for page in ends)
    matching = _matching(site, _within_reach(site, ends), relations, site.options)
    members = next((urls for one in matching.clusters if start in (urls := {p.url for p in one.members})), set())
    if goal not in members:
        return []
    steps = defaultdict(list)
    for match in matching.pairs():
        if match.is_copy or not relations.ties(match.url).keeps_apart_from(relations.ties(match.other_url)):
            steps[match.url].append(match)
            steps[match.other_url].append(match._replace(url=match.other_url, other_url=match.url))
    reached_by: dict[str, Match] = {}
    waiting = deque([start])
    while goal not in reached_by:
        for step in steps[waiting.popleft()]:
            if reached_by.setdefault(step.other_url, step) is step:
                waiting.append(step.other_url)
    chain = [reached_by[goal]]
    while chain[-1].url != start:
        chain.append(reached_by[chain[-1].url])
    return chain[::-1]


def _within_reach(site: Site, ends: Sequence[Page]) -> list[Page]:
    """The pages whose signatures lie in one group with both ends. No other page can be part of a chain."""
    least = max(1, site.options.min_words)
    if any(page.words < least for page in ends):
        return []
    long_enough = [page for page in site.pages.values() if page.is_real and page.words >= least]
    url_of_text = {page.content_hash: page.url for page in long_enough}
    signatures = np.frombuffer(b"".join(map(site.signature_of, url_of_text.values())), np.uint8)
    rules, hashes = Rules.for_thresholds(site.options.threshold, site.options.jaccard_threshold), list(url_of_text)
    for group in candidate_groups(signatures.reshape(len(hashes), -1), rules):
        texts = {hashes[number] for number in group}
        if all(page.content_hash in texts for page in ends):
            return [page for page in long_enough if page.content_hash in texts]
    return []


def _diff_lines(ours: str, theirs: str) -> Iterator[Text]:
    changes = word_diff(ours, theirs)
    if all(change.same for change in changes):
        yield heading("Word diff", ": no word differs.")
        return
    yield heading("Word diff", ": [-only in A-] {+only in B+}")
    diff = Text()
    for place, (same, removed, added) in enumerate(changes):
        if same:
            diff.append(_folded(removed, is_first=place == 0, is_last=place == len(changes) - 1))
            continue
        diff.append(f"[-{removed.strip()}-]" if removed else "", "red")
        diff.append(f"{{+{added.strip()}+}}" if added else "", "green")
        diff.append("\n" if (removed or added).endswith("\n") else " ")
    diff.rstrip()
    yield diff


def _folded(same: str, is_first: bool, is_last: bool) -> str:
    if len(same) <= 3 * _CONTEXT:
        return same
    opening = "" if is_first else (same[:_CONTEXT].rpartition(" ")[0] or same[:_CONTEXT]) + " …"
    close = "" if is_last else "… " + (same[-_CONTEXT:].partition(" ")[2] or same[-_CONTEXT:])
    return "\n".join(filter(None, (opening, close)))
