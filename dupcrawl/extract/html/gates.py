"""Recognises a gate that replaces a page: it asks for an age, consent, a country or a password, or turns visitors away.

The same markup laid over a page's own content is a pop-up, and that page stays a page.
"""

import re
from itertools import islice
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.extract.html.baskets import ADDS_TO_BASKET
from dupcrawl.extract.html.non_text import non_text_of
from dupcrawl.extract.html.notices import notices_in
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.short_page import ShortPage, Sign, name_of, quoted, text_of
from dupcrawl.messages import stand_ins as say
from dupcrawl.model.kinds import NonText
from dupcrawl.model.stand_ins import StandIn
from dupcrawl.model.words import normalised_words

# Markup is named in English whatever the language of the site.
_NAMES = {
    StandIn.AGE: r"(?<![a-z])age[-_]?(?:gate|verif|check|confirm|wall)|(?:verify|confirm)[-_]?age|over[-_]?(?:18|21)",
    StandIn.CONSENT: r"consent|cookie|gdpr",
    StandIn.REGION: r"geo[-_]?(?:block|gate|restrict)|(?:country|region)[-_]?(?:gate|block|select|picker|chooser)"
    r"|(?:select|choose|set)[-_]?(?:your[-_]?)?(?:country|region)",
}
_NAMED = {kind: re.compile(names) for kind, names in _NAMES.items()}
_ANY_NAME = re.compile("|".join(_NAMES.values()))
_FIELDS = {
    StandIn.AGE: re.compile(r"birth|(?<![a-z])(?:dob|age|adult)(?![a-z])"),
    StandIn.REGION: re.compile(r"country|region"),
}
_OWN_URL = re.compile(rf"{_ANY_NAME.pattern}|privacy|log-?in|sign-?in|password|(?<![a-z])age(?![a-z])|unavailable")
_OTHER_FORMS = re.compile(
    r"feedback|helpful|rat(?:e|ing)|vote|poll|share|like|sort|filter|search|lang|locale|currency|wish|compare|cart"
    r"|basket|buy|download|comment|subscri|header|footer|menu|nav|banner|pop|modal"
)
_A_BANNER = re.compile(r"banner|bar|notice|pop")
_OPTIONS = ("hidden", "submit", "button", "image", "checkbox", "radio", "date")
_MOST_FORMS = 10
_MOST_BESIDE_A_SENTENCE = 60
_MOST_BESIDE_A_QUESTION = 100
_MOST_BESIDE_A_BOX = 5


def wall(page: ShortPage) -> Sign | None:
    for kind in _NAMED:
        sentence = page.notices.get(kind)
        if sentence and _is_the_page(page, kind, sentence):
            return _sign(page, kind, sentence)
    return _by_box(page) or _by_form(page)


def is_a_gates_own_url(url: str) -> bool:
    """At /age-check or /cookie-settings, the gate is the page."""
    return _OWN_URL.search(unquote(urls.split(url).path).lower()) is not None


def _sign(page: ShortPage, kind: StandIn, text: str) -> Sign:
    return Sign(kind, "" if is_a_gates_own_url(page.response.url) else say.shows_a_gate(kind, quoted(text)))


def _is_the_page(page: ShortPage, kind: StandIn, sentence: str) -> bool:
    """A product's page may well say that it is for adults, or that it does not ship everywhere."""
    if page.words_beside(sentence) > _MOST_BESIDE_A_SENTENCE or _sells(page):
        return False
    if _is_its_subject(page, sentence):
        return False
    is_the_heading = page.head.heading in ("", sentence)
    if kind is StandIn.REGION:
        return is_the_heading or page.words_beside(sentence) <= _MOST_BESIDE_A_BOX
    can_be_answered = next(page.main.container.iter("form", "button", "a", "input"), None) is not None
    return can_be_answered and (is_the_heading or page.words_beside(sentence) <= _MOST_BESIDE_A_BOX)


def _is_its_subject(page: ShortPage, sentence: str) -> bool:
    """At /help/not-available-in-your-country, a text explains the notice."""
    words, in_url = normalised_words(sentence).split(), re.split(r"[\W_]+", unquote(page.response.url).lower())
    return page.words_beside(sentence) > _MOST_BESIDE_A_BOX and sum(map(in_url.__contains__, words)) * 2 > len(words)


def _sells(page: ShortPage) -> bool:
    return any(ADDS_TO_BASKET.search(f"{form.get('action')} {name_of(form)}") for form in page.root.iter("form"))


def _by_box(page: ShortPage) -> Sign | None:
    for box in page.named(_ANY_NAME):
        kind, text = next(kind for kind, name in _NAMED.items() if name.search(name_of(box))), text_of(box)
        if not text or page.words_beside(text) > _MOST_BESIDE_A_BOX or _has_content_beside(page, box):
            continue
        # An empty page under a cookie banner looks the same, so a request for consent takes more.
        is_certain = kind is not StandIn.CONSENT or kind in notices_in(map(text_of, box.iter("h1", "h2", "p")))
        if is_certain:
            return _sign(page, kind, text)
        has_a_form = next(box.iter("form"), None) is not None and not _A_BANNER.search(name_of(box))
        if has_a_form or box.find(".//h1") is not None:
            return Sign(kind)
    return None


def _has_content_beside(page: ShortPage, box: Element) -> bool:
    parts = page.main.container.iter("h1", "img", "video", "audio", "iframe", "canvas", "textarea")
    outside = (one for one in parts if box not in one.iterancestors() and page.shows(one))
    return any(not _is_the_sites(page, one) for one in outside) or _sells(page)


def _is_the_sites(page: ShortPage, element: Element) -> bool:
    return any(one.tag == "header" or "logo" in name_of(one) for one in page.up_from(element))


def _by_form(page: ShortPage) -> Sign | None:
    """A form alone is no proof: /register asks for a date of birth too."""
    if page.words > _MOST_BESIDE_A_QUESTION or _sells(page):
        return None
    kinds = (
        _asked_by(form, page) for form in islice(page.main.container.iter("form"), _MOST_FORMS) if page.shows(form)
    )
    kind = next(filter(None, kinds), None)
    return Sign(kind) if kind else None


def _asked_by(form: Element, page: ShortPage) -> StandIn | None:
    around = " ".join(f"{one.tag!s} {name_of(one)} {one.get('role', '')}" for one in page.up_from(form))
    action = form.get("action", "").partition("?")[0].lower()
    is_beside_the_content = _OTHER_FORMS.search(around) or re.search("aside|dialog|side", around)
    if is_beside_the_content or form.find(".//textarea") is not None:
        return None
    fields = list(form.iter("input", "select", "button"))
    types = [one.get("type", "text").lower() if one.tag == "input" else str(one.tag) for one in fields]
    if "password" in types:
        return StandIn.LOGIN
    if "email" in types or (_NAMED[StandIn.CONSENT].search(around) and page.words > _MOST_BESIDE_A_BOX):
        return None
    names = " ".join(one.get("name", "") for one in fields).lower()
    markup = f"{action} {name_of(form)} {names}"
    if named := next((kind for kind, name in _NAMED.items() if name.search(markup)), None):
        return named
    # A quiz or a calculator asks such questions too, about its own picture.
    if page.head.heading and non_text_of(page.main.container) is NonText.MEDIA:
        return None
    if asked := next((kind for kind, name in _FIELDS.items() if name.search(names)), None):
        return asked
    is_a_choice = set(types) <= {*_OPTIONS, "select", "button"} and set(types) != {"hidden"} and bool(types)
    is_sent = form.get("method", "").lower() == "post" and not _OTHER_FORMS.search(f"{action} {names}")
    return StandIn.QUESTION if is_a_choice and is_sent else None
