"""Whether PDFs were read and scripts were run. Both need an optional extra."""

import importlib
from typing import Self

from dupcrawl.config.options import Options
from dupcrawl.facts.site import Fact, Site
from dupcrawl.messages import runs as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.page import Page


class PdfReadings(Fact):
    """What came of reading a PDF is stored with it. A check that judges that needs this fact."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls()

    @classmethod
    def applies(cls, options: Options) -> bool:
        return options.pdf


def check_pdf(options: Options) -> None:
    if not options.pdf:
        return
    try:
        importlib.import_module("pypdfium2")
    except (ImportError, OSError) as error:
        raise AuditError(say.needs_pdf_extra(error)) from None


class BrowserVisits(Fact):
    """What a browser met is stored with each page. A check that reads it needs this fact."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls()

    @classmethod
    def applies(cls, options: Options) -> bool:
        return options.render != "never"


class ScriptEffects(BrowserVisits):
    """What scripts do to a page is unknown for one that `render=auto` passed by."""

    def covers(self, page: Page | None) -> bool:
        return page is None or not page.is_real or page.rendered or page.is_pdf
