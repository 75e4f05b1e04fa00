"""The evidence that reading a page or a PDF gives, when the response is not an ordinary page."""

COULD_NOT_BE_READ = "The response could not be read"
ONLY_SCRIPTS = "Its HTML has scripts and no text."
ASKS_FOR_JAVASCRIPT = "Its HTML asks for JavaScript and has almost no text."
PDF_NEEDS_PASSWORD = "The PDF opens only with a password."
PDF_ENCRYPTED = "The PDF is encrypted for a certificate or a special viewer."
EMPTY_FILE = "the file is empty"
NOT_A_PDF = "it is sent as a PDF, but does not begin like one"
FILE_CUT_SHORT = "the file breaks off before its end"
PAGES_DO_NOT_OPEN = "its pages cannot be opened"
PDF_WITHOUT_TEXT = "The PDF has no text. Any letters in it are drawings, or use characters that cannot be identified."
WORKERS_STOPPED = "the workers were stopped"
TOOK_TOO_LONG = "it took too long"
TOOK_TOO_MUCH_MEMORY = "it took too much memory"


def failed(problem: str) -> str:
    return f"{COULD_NOT_BE_READ}: {problem}."


def challenge_header(status: int | None, name: str, value: str | None) -> str:
    return f"The URL returned HTTP {status} with the header {name}: {value}."


def challenge_marker(status: int | None, marker: str) -> str:
    return f'The URL returned HTTP {status} with a challenge: its markup contains "{marker}".'


def challenge_phrase(status: int | None, phrase: str) -> str:
    return f'The URL returned HTTP {status} with a challenge that says "{phrase}".'


def challenge_title(status: int | None, title: str | None) -> str:
    return f'The URL returned HTTP {status} with a challenge titled "{title}".'


def empty_mount(element: str) -> str:
    return f"Its HTML has an empty <{element}> for a script to fill, and almost no text."


def empty_mount_in_a_frame(element: str) -> str:
    return f"Its HTML has an empty <{element}> for a script to fill, and no text but its menus and footer."


def not_found_title(title: str | None) -> str:
    return f'The page returns 200, but its title is "{title}".'


def not_found_heading(heading: str | None) -> str:
    return f'The page returns 200, but its heading is "{heading}".'


def streams_not_found(error: str) -> str:
    return f'The page returns 200, but streams the error "{error}", which a browser shows as "not found".'


def like_the_error_page(probe: str, status: int | None) -> str:
    return f"The page returns 200, but shows the same content as {probe}, a made-up URL that returns HTTP {status}."


def http_error(status: int) -> str:
    return f"The URL returns HTTP {status}."


def no_location(status: int | None) -> str:
    return f"The URL returns HTTP {status}, but has no Location header."


def bad_location(status: int | None, location: str) -> str:
    return f'The URL returns HTTP {status}, but its Location "{location}" is not an http or https URL.'


def not_html(content_type: str, body_was_examined: bool) -> str:
    body = ", and its body is not HTML" if body_was_examined else ""
    return f"Its Content-Type is {content_type or 'missing'}{body}."


def scanned(pictures: int, pages: int) -> str:
    which = "The PDF is a picture" if pages == 1 else f"{pictures:,} of the PDF's {pages:,} pages are pictures"
    return f"{which} with hardly any text, as in a scanned document."


def pdf_damaged(how: str) -> str:
    return f"The PDF is damaged: {how}."


def pdf_too_long(limit: int, page: int) -> str:
    return f"Its text passes the limit of {limit:,} characters on page {page:,}."


def worker_died(code: int) -> str:
    return f"its worker died with code {code}"


def gone_at_once(status: int | None, pages: int) -> str:
    return f"The URL returns HTTP {status}. So do {pages - 1:,} other pages that worked until lately."


def shows_a_notice(title: str | None, pages: int) -> str:
    titled = f' titled "{title}"' if title else ""
    others = f" {pages:,} pages show that same notice." if pages > 1 else ""
    return f"The URL shows a notice{titled} in place of its content.{others}"
