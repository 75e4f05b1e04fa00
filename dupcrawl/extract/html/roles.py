"""What an element is for, judged by its tag and attributes alone."""

import re
from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    """The values are the reasons that `explain` shows."""

    CHOSEN = "content_css"
    MAIN = "main"
    ARTICLE = "article"
    HEADING = "heading"
    PANEL = "panel"
    UNWANTED = "drop_css"
    DIALOG = "dialog"
    CONSENT = "consent box"
    NAVIGATION = "navigation"
    ASIDE = "aside"
    HEADER = "header"
    FOOTER = "footer"
    FORM = "form"
    CONTROL = "control"
    HIDDEN = "hidden"
    NOSCRIPT = "noscript"
    BOX = "box beside the content"
    COMMENTS = "comments"
    FILTERS = "filters"


ROLE_OF_TAG = {
    "main": Role.MAIN,
    "article": Role.ARTICLE,
    "h1": Role.HEADING,
    "dialog": Role.DIALOG,
    "nav": Role.NAVIGATION,
    "aside": Role.ASIDE,
    "header": Role.HEADER,
    "footer": Role.FOOTER,
    "form": Role.FORM,
    "button": Role.CONTROL,
    "select": Role.CONTROL,
    "noscript": Role.NOSCRIPT,
}
_ARIA_ROLES = {
    "main": Role.MAIN,
    "dialog": Role.DIALOG,
    "alertdialog": Role.DIALOG,
    "navigation": Role.NAVIGATION,
    "menu": Role.NAVIGATION,
    "menubar": Role.NAVIGATION,
    "search": Role.FORM,
    "tooltip": Role.CONTROL,
    "radiogroup": Role.CONTROL,
    "listbox": Role.CONTROL,
    "tabpanel": Role.PANEL,
    "complementary": Role.ASIDE,
    "banner": Role.HEADER,
    "contentinfo": Role.FOOTER,
}
# Each pattern is matched against one class or id, written as lower-case words joined by hyphens.
_NAMES = {
    Role.CONSENT: r"cookies?-?(?:banner|bar|box|consent|notice|notification|popup|law|message|modal|dialog|wall)"
    r"|(?:consent|gdpr)-?(?:banner|bar|box|manager|popup|modal|dialog|notice|overlay|wrapper|container)|qc-cmp2?"
    r"|onetrust|cookiebot|didomi|usercentrics|cmplz|cky|cc-window|^(?:cookies?|consent|gdpr)$",
    Role.NAVIGATION: r"nav|navbar|navigation|menu|megamenu|breadcrumbs?|pagination|pager|skip-links?|toc"
    r"|table-of-contents|(?:doc|side|sub|top)nav|nav(?:header|footer)",
    Role.ASIDE: r"sidebar",
    Role.FOOTER: r"footer",
    Role.HEADER: r"(?:site|global)-header|masthead|topbar|^header$",
    Role.COMMENTS: r"comments|comment-(?:list|respond|form)|commentlist|disqus|reviews",
    Role.BOX: r"share|sharing|social|related|newsletter|subscribe|modal|popup|recommendations|advert|advertisement"
    r"|ads|author|byline|signature|feedback|gallery|recently-viewed|upsells?|cross-?sells?|sponsored",
    Role.CONTROL: r"btn|actions|buttons|button$|swatch(?:es)?|sort-?by|wishlist|tooltip",
    Role.HIDDEN: r"sr-only|visually-?hidden|screen-reader-text",
    Role.FILTERS: r"filters?|facets?|refinements?",
}
BOX_WORDS = f"{_NAMES[Role.BOX]}|{_NAMES[Role.COMMENTS]}"
_NAMED_ROLES = [(role, re.compile(rf"(?:^|-)(?:{words})(?:-|$)")) for role, words in _NAMES.items()]
_ANY_NAME = re.compile(rf"(?:[^-]*-)*?(?:{'|'.join(_NAMES.values())})(?:-|$)")
"""Few names have a role, and one pattern finds that out sooner than all of them."""
# These describe a state or a subject of the element, not the element: "has-sidebar", "tag-social".
_DESCRIBES = re.compile(r"(?:^|-)(?:has|with|without|no|not|non|is|tag|category|and)-|[\[:]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|_+")
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
DETAILS_IN_A_MODAL = re.compile(r"(?:description|details|specs|specifications?)-(?:modal|popup)")
_PANEL = re.compile(r"^s:|\btabs?\b|accordion|collaps|panel|faq|answer|(?:\b|read|show|see|view)more|descr")
_NAMED_TAGS = frozenset({"div", "section", "ul", "ol", "p", "table", "span", "a", "aside", "form", "header", "footer"})


def role_of_attributes(tag: str, attributes: list[tuple[str, str]]) -> Role | None:
    found, is_hidden = None, False
    for name, value in attributes:
        if name == "class" or name == "id":
            if tag in _NAMED_TAGS and not (found and found is Role.CONSENT):
                found = _role_of_names(value) or found
        elif name == "role":
            if role := _ARIA_ROLES.get(value.strip().lower()):
                return role
        elif name == "hidden" or (name == "style" and _NOT_DISPLAYED.search(value)):
            is_hidden = True
    if is_hidden:
        found = _role_when_hidden(tag, dict(attributes), found)
    if found and tag in ("main", "body", "html"):
        return None
    return found


def box_names(*attributes: str) -> list[str]:
    """The classes and ids that suggest a box or comments, as lower-case words joined by hyphens."""
    names = " ".join(attributes).split()
    return [_CAMEL_HUMP.sub("-", name).lower() for name in names if _role_of_name(name) in (Role.BOX, Role.COMMENTS)]


def _role_when_hidden(tag: str, attributes: dict[str, str], named: Role | None) -> Role:
    """A closed tab or accordion is part of the page, and so is a chunk that React streams in hidden."""
    if named is Role.CONSENT:
        return Role.DIALOG
    names = [_CAMEL_HUMP.sub("-", attributes.get(name, "")).lower() for name in ("class", "id")]
    if attributes.get("hidden") == "until-found" or any(map(DETAILS_IN_A_MODAL.search, names)):
        return Role.PANEL
    is_for_machines = tag == "span" and ("itemscope" in attributes or "itemprop" in attributes)
    opens = "aria-labelledby" in attributes or any(map(_PANEL.search, names))
    return Role.PANEL if opens and not (named or is_for_machines) else Role.HIDDEN


@lru_cache(maxsize=20_000)
def _role_of_names(names: str) -> Role | None:
    return next(filter(None, map(_role_of_name, names.split())), None)


@lru_cache(maxsize=20_000)
def _role_of_name(name: str) -> Role | None:
    if "_" in name or not name.islower():
        name = _CAMEL_HUMP.sub("-", name).lower()
    if not _ANY_NAME.match(name) or _DESCRIBES.search(name):
        return None
    return next((role for role, pattern in _NAMED_ROLES if pattern.search(name)), None)
