"""Reads HTML, and Markdown by way of HTML."""

import math
import re
from itertools import count, filterfalse, islice

from lxml import etree, html
from lxml.html import HtmlElement
from markdown_it import MarkdownIt

from backend.core.errors import BadInput, TooLarge
from backend.knowledge import outline
from backend.knowledge.readers.numerals import numeral

_NOT_CONTENT = {"head", "script", "style", "noscript", "template", "nav", "svg", "iframe", "select"}
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"summary": 6}
_LINES = {"br", "li", "dt", "dd", "tr", "td", "th", "caption", "figcaption"}
_PARAGRAPHS = {
    "p", "div", "section", "article", "main", "header", "footer", "aside", "address", "blockquote",
    "ul", "ol", "dl", "hr", "details", "figure", "form", "table",
}  # fmt: skip
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_MOST_CELLS = 1_000_000
_STRIKE = re.compile(r"text-decoration[\w-]*\s*:[^;}]*line-through", re.IGNORECASE)
_CLASS_RULE = re.compile(r"(?:^|[},/])\s{0,80}\w{0,20}\.([\w-]+)\s*\{([^{}]*)")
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
    _mark_the_struck(page)
    for listing in page.iter("ol"):
        _number(listing)
    return _render(page)


def _mark_the_struck(page: HtmlElement) -> None:
    """Word and Google Docs strike text out with a style, not a tag."""
    rules = (rule for sheet in page.iter("style") for rule in _CLASS_RULE.findall(sheet.text or ""))
    classes = {name for name, style in rules if _STRIKE.search(style)}
    for element in list(page.iter()):
        if _STRIKE.search(element.get("style", "")) or classes.intersection(element.get("class", "").split()):
            element.clear(keep_tail=True)


def _number(listing: HtmlElement) -> None:
    number = _count(listing.get("start"), 1)
    for item in listing.iterchildren("li"):
        number = _count(item.get("value"), number)
        opening = item[0] if len(item) and item[0].tag == "p" and not (item.text or "").strip() else item
        if _render(item).strip():
            label = numeral(number, _LIST_STYLES.get(listing.get("type", ""), ""))
            opening.text = f"{label}. {opening.text or ''}"
        number += 1


def _count(written: str | None, default: int) -> int:
    return int(written) if written and re.fullmatch(r"\d{1,6}", written) else default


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
    is_marked = bool(rows) and all(cell.tag == "th" for cell in rows[0])
    captions = [_inside(caption) for caption in table.iter("caption")]
    return "\n".join([*captions, outline.table(_grid(rows), is_marked=is_marked)])


def _grid(rows: list[list[HtmlElement]]) -> list[list[str]]:
    """A merged cell is repeated in each row and column that it covers."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    if sum(math.prod(_size(cell)) for row in rows for cell in row) > _MOST_CELLS:
        raise TooLarge(f"A table has more than {_MOST_CELLS:,} cells. Split it up.")
    for at, row in enumerate(rows):
        free = filterfalse(grid[at].__contains__, count())
        for cell in row:
            width, height = _size(cell)
            covered = dict.fromkeys(islice(free, width), _inside(cell))
            for below in grid[at : at + height]:
                below.update(covered)
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]


def _size(cell: HtmlElement) -> list[int]:
    return [min(_count(cell.get(name), 1) or 1, outline.MAX_SPAN) for name in ("colspan", "rowspan")]
