"""Reads HTML, and Markdown by way of HTML."""

import re

from lxml import etree, html
from lxml.html import HtmlElement
from markdown_it import MarkdownIt

from backend.core.errors import BadInput
from backend.knowledge import outline

_NOT_CONTENT = {"head", "script", "style", "noscript", "template", "nav", "svg", "iframe", "select"}
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"summary": 6}
_LINES = {"br", "li", "dt", "dd", "tr", "td", "th", "caption", "figcaption"}
_PARAGRAPHS = {
    "p", "div", "section", "article", "main", "header", "footer", "aside", "address", "blockquote",
    "ul", "ol", "dl", "hr", "details", "figure", "form", "table",
}  # fmt: skip
_FRONT_MATTER = re.compile(r"\A---\s*\n\w+:.*?\n---\s*\n", re.DOTALL)


def read_markdown(text: str) -> str:
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return read_html(markdown.render(_FRONT_MATTER.sub("", text)))


def read_html(text: str) -> str:
    # As bytes in a stated encoding, since the page's own declaration is often wrong and is settled by now.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = html.document_fromstring(text.encode("utf-8", "replace"), parser)
    except etree.ParserError:  # Nothing but white space or comments.
        return ""
    if parser.error_log.filter_from_fatals():  # The parser stopped early and said nothing.
        raise BadInput("The page is nested too deeply to be read whole.", code="damaged_document")
    return _render(page)


def _render(element: HtmlElement) -> str:
    tag = str(element.tag)
    if tag in _NOT_CONTENT or tag in ("del", "s", "strike"):  # Struck-out text no longer holds.
        return ""
    if tag == "pre":
        return f"\n\n{outline.as_body(outline.tidy(element.text_content()))}\n\n"
    if tag == "table" and not _is_layout(element):
        return f"\n\n{_table(element)}\n\n"
    inside = _inside(element)
    if tag in _HEADING_LEVELS:
        return f"\n\n{outline.heading(inside, _HEADING_LEVELS[tag])}\n\n"
    if tag in _PARAGRAPHS:
        return f"\n\n{inside}\n\n"
    return f"\n{inside}" if tag in _LINES else inside


def _inside(element: HtmlElement) -> str:
    parts = [_flowed(element.text)]
    for child in element:
        parts += [_render(child), _flowed(child.tail)]
    return "".join(parts)


def _flowed(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _is_layout(table: HtmlElement) -> bool:
    return next(table.iterdescendants("table", "h1", "h2", "h3"), None) is not None


def _table(table: HtmlElement) -> str:
    rows = [list(row.iterchildren("td", "th")) for row in table.iter("tr")]
    texts = [[_inside(cell) for cell in row] for row in rows]
    is_marked = bool(rows) and all(cell.tag == "th" for cell in rows[0])
    captions = [_inside(caption) for caption in table.iter("caption")]
    return "\n".join(
        [*captions, outline.table(texts, has_header=is_marked or outline.looks_like_header(texts))]
    )
