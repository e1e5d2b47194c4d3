"""Word's automatic numbers, which the text does not hold: "Cláusula 2." is worked out from its list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from backend.knowledge.readers.docx_xml import Element, attribute, setting
from backend.knowledge.readers.numerals import numeral

_PLACEHOLDER = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 100


class Numbering:
    """Counts, so it is shown each paragraph once, in order."""

    def __init__(self, definitions: Element, styles: Mapping[str, Element]) -> None:
        self._styles = styles
        self._lists = {attribute(each, "numId"): each for each in definitions.iterfind("{*}num")}
        self._schemes = {
            attribute(each, "abstractNumId"): each for each in definitions.iterfind("{*}abstractNum")
        }
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)  # Lists of one scheme count together.
        self._restarted: set[Element] = set()

    def next_label(self, paragraph: Element) -> str:
        """Empty for a bullet, and for a paragraph that is in no list."""
        owners = [paragraph, *styles_behind(setting(paragraph, "pPr", "pStyle"), self._styles)]
        list_id, depth = (
            next(filter(None, (setting(owner, "pPr", "numPr", name) for owner in owners)), "")
            for name in ("numId", "ilvl")
        )
        if (listing := self._lists.get(list_id)) is None or (scheme := self._scheme_of(listing)) is None:
            return ""
        levels = _by_depth(scheme, "{*}lvl") | _by_depth(listing, "{*}lvlOverride/{*}lvl")
        if (level := levels.get(int(depth or 0))) is None:
            return ""
        counts = self._counted(listing, scheme, levels, int(depth or 0))

        def number(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            style = setting(levels.get(shown), "numFmt") if level.find("{*}isLgl") is None else "decimal"
            return "" if style == "none" else numeral(counts.get(shown, _start(levels.get(shown))), style)

        pattern = "" if setting(level, "numFmt") == "bullet" else setting(level, "lvlText")
        return _PLACEHOLDER.sub(number, pattern[:_LONGEST_PATTERN])

    def _scheme_of(self, listing: Element) -> Element | None:
        scheme = self._schemes.get(setting(listing, "abstractNumId"))
        if link := setting(scheme, "numStyleLink"):
            return next((each for each in self._schemes.values() if setting(each, "styleLink") == link), None)
        return scheme

    def _counted(
        self, listing: Element, scheme: Element, levels: Mapping[int, Element], depth: int
    ) -> Mapping[int, int]:
        counts = self._counts[scheme]
        for outer in range(depth):
            counts.setdefault(outer, _start(levels.get(outer)))
        counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        override = _by_depth(listing, "{*}lvlOverride").get(depth)
        if override is not None and override not in self._restarted and setting(override, "startOverride"):
            self._restarted.add(override)
            counts[depth] = int(setting(override, "startOverride"))
        for inner in [each for each in counts if each > depth]:
            # Articles that run on through the chapters say so with `lvlRestart`.
            if depth < int(setting(levels.get(inner), "lvlRestart") or inner):
                del counts[inner]
        return counts


def styles_behind(style_id: str, styles: Mapping[str, Element]) -> Iterator[Element]:
    """The style, then those that it is based on."""
    seen = set()
    while style_id in styles and style_id not in seen:
        seen.add(style_id)
        yield styles[style_id]
        style_id = setting(styles[style_id], "basedOn")


def _by_depth(parent: Element, path: str) -> dict[int, Element]:
    found = {int(attribute(each, "ilvl") or 0): each for each in parent.iterfind(path)}
    return {depth: each for depth, each in found.items() if depth < 9}  # Word has nine levels.


def _start(level: Element | None) -> int:
    return int(setting(level, "start") or 0)
