"""Recognises responses that stand in for the page: bot challenges, empty shells and "not found" notices.

Each rule needs a short page as well as a telling sign, so an article about captchas is still a page.
"""

import re
from collections.abc import Iterable

from lxml import etree

from dupcrawl.extract.html.head import Head
from dupcrawl.extract.html.not_found import says_not_found
from dupcrawl.extract.html.parsing import Element
from dupcrawl.messages import reading as say
from dupcrawl.model.response import Response
from dupcrawl.model.text import Blocks
from dupcrawl.model.words import count_words, normalised_words

_MOST_CHALLENGE_WORDS = 150
_MOST_CHALLENGE_LINKS = 6
_MOST_NOTICE_WORDS = 60
_MOST_SHELL_WORDS = 12
_MOST_FRAME_WORDS = 1000
_MOST_SHAPES_OF_AN_ICON = 30

CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated")
_CHALLENGE_MARKUP = (
    b"_cf_chl_opt",
    b"cf-browser-verification",
    b"captcha-delivery.com",
    b"px-captcha",
    b"Incapsula incident ID",
    b"/.well-known/sgcaptcha",
    b"anubis_challenge",
    b"sucuri_cloudproxy_js",
    b"/ddos-guard/js-challenge",
    b"gokuProps",
    b"/errors/validateCaptcha",
)
_CHALLENGE_TITLE = re.compile(
    r"(?:just a moment|one moment,? please|attention required|pardon our interruption|checking your browser"
    r"|access (?:to this page has been )?denied|(?:vercel )?security check(?:point)?|ddos-guard|robot or human"
    r"|(?:human|bot) (?:verification|check)|robot check|are you (?:a )?(?:robot|human)|please wait|captcha"
    r"|(?:please )?verify(?:ing)? (?:that )?you(?: are|'re) (?:a )?human|making sure you're not a bot|request rejected"
    r")\W*(?:[|–—-] .*)?",
    re.IGNORECASE,
)
_CHALLENGE_PHRASE = re.compile(
    r"(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|['’]re) (?:a |not a )?(?:human|robot|bot)"
    r"|checking (?:your browser|if the site connection)|enable javascript and cookies|unusual traffic from"
    r"|complete the (?:security check|captcha)|press hold|you have been blocked|think you were a bot"
    r"|review the security of your connection|request is being verified|errors edgesuite net"
    r"|the requested url was rejected"
)
_LOADING = "loading|laden|geladen|lädt|chargement|cargando|carregando|caricamento|ładowanie|загрузка|読み込み中|加载中"
_WAITING = re.compile(rf"(?:(?:{_LOADING}|please|wait|app|one|moment|wird|bitte|warten|en cours)\s*)*")
_WAITING_FOR = re.compile(rf"\W*(?:{_LOADING})(?: \w+){{1,3}} ?(?:\.\.\.|…)\W*", re.IGNORECASE)
_SPINNER = re.compile(r"spinner|load(?:er|ing)|splash", re.IGNORECASE)
_ASKS_FOR_JAVASCRIPT = re.compile(
    r"(?:enable|requires?|needs?|turn on|without) javascript|javascript (?:is |must be )?(?:required|enabled|disabled)",
    re.IGNORECASE,
)
_MOUNT_POINTS = etree.XPath(
    "//*[self::app-root or @ng-app or @ng-view or @data-reactroot or @id='root' or @id='app' or @id='__next'"
    " or @id='__nuxt' or @id='___gatsby' or @id='q-app' or @id='svelte' or @id='react-root']"
)
_FRAME = frozenset({"head", "header", "nav", "footer", "dialog", "noscript", "script", "style", "template"})
_NAME_OF_A_FRAME = re.compile(
    r"(?:(?:site|page|app|main|global)[-_]*)?(?:header|footer|nav|navbar|navigation|menu)(?:[-_]*(?:wrapper|container))?"
    r"|banner|contentinfo|dialog|cookies?[-_]*(?:banner|bar|consent|notice)",
    re.IGNORECASE,
)
_MEDIA = ("img", "video", "audio", "iframe", "object", "embed", "input", "canvas", "svg")


def challenge_header(response: Response) -> str | None:
    for name in CHALLENGE_HEADERS:
        if name in response.headers:
            return say.challenge_header(response.status, name, response.header(name))
    return None


def bot_challenge(response: Response, root: Element, title: str | None, words: list[str]) -> str | None:
    """The evidence that this is a challenge page, if it is one."""
    if len(words) > _MOST_CHALLENGE_WORDS:
        return None
    links = len(root.findall(".//a"))
    # A protected site's own pages may name the vendor too, but they have menus.
    if links <= _MOST_CHALLENGE_LINKS:
        marker = _challenge_marker(response.body, root)
        if marker:
            return say.challenge_marker(response.status, marker)
    phrase = _CHALLENGE_PHRASE.search(" ".join(words))
    titled = bool(title and _CHALLENGE_TITLE.fullmatch(title))
    bare = links <= 2 and root.find(".//textarea") is None
    if phrase and (titled or (bare and len(words) <= _MOST_NOTICE_WORDS // 2)):
        return say.challenge_phrase(response.status, phrase[0])
    if titled and bare and len(words) <= _MOST_SHELL_WORDS and _has_scripts(root):
        return say.challenge_title(response.status, title)
    return None


def empty_shell(root: Element, words: list[str]) -> str | None:
    """The evidence that only a script can fill this page, if so."""
    if len(words) > _MOST_SHELL_WORDS or not _has_scripts(root):
        return None
    if (mount := _empty_mount(_MOUNT_POINTS(root))) is not None:
        return say.empty_mount(_as_a_tag(mount))
    main = root.find(".//main")
    if _has_media(root if main is None else main):
        return None
    if _WAITING.fullmatch(" ".join(words)) or (words and main is not None and _is_waiting(main)):
        return say.ONLY_SCRIPTS
    if any(_ASKS_FOR_JAVASCRIPT.search(text) for text in (" ".join(words), *map(_text_of, root.iter("noscript")))):
        return say.ASKS_FOR_JAVASCRIPT
    return None


def framed_shell(root: Element, head: Head, blocks: Blocks) -> str | None:
    """The same for a shell whose footer or menu has so much text that it passed for the page's own."""
    if not _has_scripts(root):
        return None
    has_a_heading = bool(head.heading) and head.heading in blocks.text.split("\n")
    if has_a_heading or blocks.word_count > _MOST_FRAME_WORDS or not _is_all_frame(root):
        return None
    mount = _empty_mount((*_MOUNT_POINTS(root), *root.iter("main")))
    return None if mount is None else say.empty_mount_in_a_frame(_as_a_tag(mount))


def has_an_empty_mount(root: Element) -> bool:
    return _has_scripts(root) and _empty_mount(_MOUNT_POINTS(root)) is not None


def _has_scripts(root: Element) -> bool:
    types = (script.get("type", "") for script in root.iter("script"))
    return any(name in ("", "module") or "script" in name for name in types)


def _empty_mount(mounts: Iterable[Element]) -> Element | None:
    return next((mount for mount in mounts if not _has_media(mount) and _is_waiting(mount)), None)


def _as_a_tag(element: Element) -> str:
    return f'{element.tag!s} id="{element.get("id")}"' if element.get("id") else str(element.tag)


def _is_all_frame(root: Element) -> bool:
    """Whether next to no text, and no picture or video, stands outside the header, the menus and the footer."""
    words, waiting = 0, [root]
    while waiting and words <= _MOST_SHELL_WORDS:
        element = waiting.pop()
        if element.tag in _FRAME or _is_named_a_frame(element):
            continue
        if element.tag in _MEDIA and element.tag != "input" and _is_content(element):
            return False
        text = " ".join(filter(None, (element.text, *(child.tail for child in element))))
        words += count_words(normalised_words(text))
        waiting += element
    return words <= _MOST_SHELL_WORDS


def _is_named_a_frame(element: Element) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}".split()
    return element.tag not in ("html", "body") and any(map(_NAME_OF_A_FRAME.fullmatch, names))


def not_found_notice(head: Head, words: list[str]) -> str | None:
    if len(words) > _MOST_NOTICE_WORDS:
        return None
    if says_not_found(head.title):
        return say.not_found_title(head.title)
    # A bare number may be the name of a room or of a product.
    if head.heading != "404" and says_not_found(head.heading):
        return say.not_found_heading(head.heading)
    return None


def _challenge_marker(body: bytes, root: Element) -> str | None:
    """The first vendor's marker that the markup holds, unless the page quotes it as code."""
    opening = body[:100_000]
    marker = next((marker.decode() for marker in _CHALLENGE_MARKUP if marker in opening), None)
    if marker is None:
        return None
    quoted = " ".join(root.xpath("//code//text() | //pre//text()"))
    return None if marker in quoted else marker


def _is_waiting(element: Element) -> bool:
    text = " ".join(_text_of(element).split())
    return bool(_WAITING.fullmatch(re.sub(r"\W+", " ", text).strip().lower()) or _WAITING_FOR.fullmatch(text))


def _text_of(element: Element) -> str:
    return " ".join(element.xpath(".//text()[not(parent::script or parent::style)]"))[:1000]


def _has_media(element: Element) -> bool:
    return any(map(_is_content, element.iter(*_MEDIA)))


def _is_content(media: Element) -> bool:
    """As opposed to a tracking pixel inside noscript, a spinner, a logo or an icon."""
    if media.tag == "svg":
        is_drawing = media.find(".//text") is not None or len(media.findall(".//*")) > _MOST_SHAPES_OF_AN_ICON
        return is_drawing and next(media.iterancestors("main"), None) is not None
    file_name = media.get("src", "").rpartition("/")[2]
    if media.tag == "img" and _SPINNER.match(file_name):
        return False
    if _SPINNER.fullmatch(media.get("alt", "").rstrip(".…")):
        return False
    return next(media.iterancestors("noscript"), None) is None
