"""One host's answers, on their way to the store. Those that an outage could explain wait for a check."""

from collections import Counter, deque
from collections.abc import Iterable
from typing import NamedTuple

from dupcrawl.crawl.items import PageItem
from dupcrawl.crawl.outage.symptoms import Health, Symptom

_FOLLOWERS = 8
"""A full page waits for this many later answers, which show whether it is the first of many alike."""
_MANY_ALIKE = 3
_MOST_HELD = 100
_MOST_BYTES = 16 * 2**20


class Held(NamedTuple):
    item: PageItem
    symptom: Symptom


class Holding:
    def __init__(self) -> None:
        self._recent: deque[Held] = deque()
        self._doubted: list[Held] = []
        self._doubted_bytes = 0
        self._symptoms: Counter[Symptom] = Counter()

    def __bool__(self) -> bool:
        return bool(self._recent or self._doubted)

    @property
    def is_full(self) -> bool:
        return len(self._doubted) >= _MOST_HELD or self._doubted_bytes >= _MOST_BYTES

    def add(self, held: Held) -> Held | None:
        """Returns an earlier answer, if that is now beyond doubt."""
        self._recent.append(held)
        self._symptoms[held.symptom] += 1
        if len(self._recent) <= _FOLLOWERS:
            return None
        oldest = self._recent.popleft()
        if is_sound(oldest, self._symptoms[oldest.symptom]):
            self._symptoms[oldest.symptom] -= 1
            if not self._symptoms[oldest.symptom]:
                del self._symptoms[oldest.symptom]
            return oldest
        self._doubted.append(oldest)
        self._doubted_bytes += len(oldest.item.body) + len(oldest.item.response.rendered or b"")
        return None

    def take_all(self) -> list[Held]:
        """In the order of their arrival."""
        taken = [*self._doubted, *self._recent]
        self._recent, self._doubted, self._doubted_bytes, self._symptoms = deque(), [], 0, Counter()
        return taken


def alike(answers: Iterable[Held]) -> list[list[Held]]:
    groups: dict[Symptom, list[Held]] = {}
    for held in answers:
        groups.setdefault(held.symptom, []).append(held)
    return list(groups.values())


def is_sound(held: Held, answers_alike: int) -> bool:
    """Whether it shows by itself that the site was up."""
    item, symptom = held
    lacked_a_resource = item.reading is not None and bool(item.reading.signals.render_problem)
    return symptom.health is Health.FULL and answers_alike < _MANY_ALIKE and not lacked_a_resource


def is_suspect(group: list[Held]) -> bool:
    """Whether they may stem from an outage that is over by the time of the check."""
    least = {Health.BAD: 1, Health.SLIGHT: 2, Health.FULL: _MANY_ALIKE}
    return len(group) >= least[group[0].symptom.health]
