"""Tells a page of search results by the form that asks for it."""

import re

from dupcrawl import urls
from dupcrawl.extract.html.parsing import Element
from dupcrawl.urls.kinds import SEARCH_PARAMETER

_NAMES_A_SEARCH = re.compile(r"search|such|recherche|busca|cerca|zoek", re.IGNORECASE)


def answers_its_search_form(root: Element, url: str) -> bool:
    """Whether sending one of the page's own search forms leads to this URL. `/rope?q=blue` is not `/search?q=blue`."""
    if "?" not in url:
        return False
    asked = {name for name, value in urls.parameters(url) if value}
    for field in root.iter("input"):
        name, sort = field.get("name", ""), field.get("type", "text").lower()
        form = next(field.iterancestors("form"), None) if name in asked and sort in ("text", "search") else None
        if form is None:
            continue
        names = f"{sort} {form.get('role')} {form.get('id')} {form.get('class')}"
        target = urls.normalise(form.get("action", ""), url) if form.get("action", "").strip() else None
        # A form without an action leads to whatever page it stands on, so it has to show the words as well.
        leads_here = urls.address_of(target) == urls.address_of(url) if target else bool(field.get("value"))
        if leads_here and (SEARCH_PARAMETER.fullmatch(name) or _NAMES_A_SEARCH.search(names)):
            return True
    return False
