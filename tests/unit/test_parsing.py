"""Markup that is read as a browser reads it."""

import pytest
from test_reading import STORY, URL, read, text

from dupcrawl.extract.html.parsing import parse
from dupcrawl.model.response import Outcome


@pytest.mark.parametrize(
    "before",
    [
        "<nav><div><a href=/>Home</a></nav>",
        "<aside><div>Advert</aside>",
        "<button><div>Buy</button>",
        "<button>Buy<button>Save</button>",
        "<svg><path d=M0>",
        "<select><option>Red<input>",
        "<p><span class=sr-only>Skip",
    ],
)
def test_an_unclosed_element_does_not_swallow_the_text(before):
    assert text(f"<main><p>{STORY}</p><p>{STORY}!</p>{before}<p>Kept</p></main>")[2:] == ["Kept"]


def test_an_unclosed_element_does_not_bring_the_footer_into_the_main_text():
    assert text(f"<main><div>{STORY}</main><p>Legal</p>") == [STORY]


def test_a_repaired_page_keeps_its_head_and_its_noscript():
    head = "<head><noscript><img src=pixel></noscript><link rel=canonical href=page></head>"
    reading = read(f"{head}<nav><div>Menu</nav><noscript><p>Café &amp; {STORY}</p></noscript>")
    assert (reading.signals.canonical, reading.blocks.text) == (URL, f"Café & {STORY}")


def test_xhtml_is_not_repaired_as_html():
    assert text(f"<script src='a.js'/><b><div>{STORY}</b></div>", content_type="application/xhtml+xml") == [STORY]


def test_unclosed_formatting_does_not_multiply():
    body = "<nav><div></nav>" + "".join(f"<div><font size={n}>word</div>" for n in range(500))
    assert len(parse(body.encode()).css("font")) == 500


@pytest.mark.parametrize(
    ("shadow", "children", "expected"),
    [
        ("<p>Shadow</p>", "", ["Shadow"]),
        ("<h2><slot name=title>Untitled</slot></h2><slot></slot>", "One <b slot=title>Mug</b>two", ["Mug", "One two"]),
        ("<slot>Fallback</slot>", " ", ["Fallback"]),
        ("<nav><slot name=menu></slot></nav><slot></slot>", "<p slot=menu>Home</p>Text\x0b", ["Text"]),
        ("<x-b><template shadowrootmode=closed>In <slot></slot></template><slot></slot></x-b>", "out", ["In out"]),
        ("Shown<template>Inert</template>", "", ["Shown"]),
    ],
)
def test_a_declarative_shadow_root(shadow, children, expected):
    body = f"<main><p>{STORY}</p><x-a><template shadowrootmode=open>{shadow}</template>{children}</x-a></main>"
    assert text(body) == [STORY, *expected]


def test_the_labels_of_a_diagram_are_one_block():
    unseen = "<title>Chart</title><desc>Made with a tool</desc><defs><text>Unused</text></defs><style>g{}</style>"
    svg = f"<svg>{unseen}<g><text>From</text><text><tspan>two</tspan><tspan>lines</tspan></text></g></svg>"
    assert text(f"<main><p>{STORY}</p>{svg}</main>") == [STORY, "From two lines"]
    assert text(f"<main>{STORY}<svg><foreignObject><p>Note</p></foreignObject></svg></main>") == [STORY, "Note"]


AWAITED = '<!--$?--><template id="B:0"></template>One <!--$--><h1>moment</h1><!--/$--><!--/$-->'


def test_a_streamed_part_replaces_its_fallback():
    part = f'<div hidden id="S:0"><h1>Red<!-- --> mug</h1>{STORY}</div>'
    assert text(f"<main>{AWAITED}End</main>{part}<!-- last -->") == ["Red mug", f"{STORY}End"]


LOADING = '<main><!--$?--><template id="B:0"></template>Loading…<!--/$--></main><script src=a.js></script>'
ERROR_ROW = r'<script>self.__next_f.push([1,"5:E{\"digest\":\"NEXT_NOT_FOUND\"}\n"])</script>'


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        (LOADING + '<script>$RX("B:0","NEXT_HTTP_ERROR_FALLBACK;404")</script>', Outcome.SOFT_404),
        (LOADING + '<script>$RX=function(){};$RX("B:0","NEXT_NOT_FOUND")</script>', Outcome.SOFT_404),
        ('<!--$!--><template data-dgst="NEXT_NOT_FOUND"></template><script src=a.js></script>', Outcome.SOFT_404),
        (f"<html id=__next_error__><body>{ERROR_ROW}", Outcome.SOFT_404),
        (f'<main>{AWAITED}</main><div hidden id="S:0"><h1>Page not found</h1></div>', Outcome.SOFT_404),
        (LOADING + '<script>$RX("B:0","NEXT_HTTP_ERROR_FALLBACK;403")</script>', Outcome.NEEDS_JAVASCRIPT),
        (LOADING, Outcome.NEEDS_JAVASCRIPT),
        (f'<p>{STORY}</p><code>$RX("B:0","NEXT_NOT_FOUND")</code>{ERROR_ROW}', Outcome.PAGE),
    ],
    ids=range(8),
)
def test_a_streamed_not_found_page(body, outcome):
    assert read(body).signals.outcome is outcome
