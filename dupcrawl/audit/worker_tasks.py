"""What a worker does during a crawl. Workers import this module, so it must not bring in the rest of the audit."""

from dupcrawl.extract.page import Recipe, read_page
from dupcrawl.model.response import Response
from dupcrawl.model.text import Content, Reading
from dupcrawl.model.work import Steps
from dupcrawl.similarity.signature import hashed_content, import_minhash_alone, with_language, with_signature
from dupcrawl.similarity.template import Template


def read_and_sign(response: Response, recipe: Recipe, template: Template) -> Steps[tuple[Reading, Content]]:
    reading = read_page(response, recipe)
    yield
    content, words = hashed_content(reading.blocks, template.left_out(reading.blocks.keys))
    content = with_signature(content, words)
    yield
    return reading, with_language(content, words, may_put_off=True)


def warm_up() -> Steps[None]:
    """A new worker does this while the crawl is still starting."""
    import_minhash_alone()
    page = Response("http://localhost/", 200, body=b"<p>This page is long enough to have a language.")
    yield from read_and_sign(page, Recipe(), Template())
