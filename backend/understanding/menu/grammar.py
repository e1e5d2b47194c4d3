"""A menu as a GBNF grammar, outside of which llama.cpp lets the model write nothing."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from backend.query.parts import is_aggregate
from backend.understanding.menu import Menu
from backend.understanding.menu.shapes import Shape

_MOST_FURTHER_OUTPUTS = 3
_MOST_JOINS = 3


def grammar_of(menu: Menu) -> str:
    """Its top rule is `query`."""
    rules = {
        "query": " | ".join(f"shape{number}" for number in range(len(menu.shapes))),
        "gap": r"[ \n]",
        "from": f'gap "FROM " {_one_of(menu.tables)}',
    }
    if menu.joins:
        rules["from"] += f' (gap "JOIN " {_one_of(menu.joins)}){{0,{_MOST_JOINS}}}'
    for number, bound in enumerate(menu.bounds):
        for name, is_on_groups in ((f"where{number}", False), (f"having{number}", True)):
            if texts := [text for text, parts in bound.items() if is_aggregate(parts[0]) == is_on_groups]:
                rules[name] = _one_of(texts)
    placings = list(_placings(len(menu.bounds), rules))
    for number, shape in enumerate(menu.shapes):
        rules |= _shape_rules(f"shape{number}", shape, placings)
    return "\n".join(f"{name} ::= {rule}" for name, rule in rules.items())


def _shape_rules(name: str, shape: Shape, placings: list[tuple[str, str]]) -> dict[str, str]:
    output, group = f"{name}-output", f'gap "GROUP BY " {name}-group'
    outputs = (
        f'({output} ", "){{0,{_MOST_FURTHER_OUTPUTS}}} {_one_of(shape.needed)} '
        f'(", " {output}){{0,{_MOST_FURTHER_OUTPUTS}}}'
    )
    clauses = " | ".join(
        f'{where} {group} gap "HAVING " {having}' if having else f"{where} ({group})?"
        for where, having in placings
    )
    ending = ""
    if sorting := shape.sorting:
        direction = '" DESC"' if sorting.descending else '" ASC"?'
        limit = f'gap "LIMIT {sorting.limit}"' if sorting.limit else ""
        ending = f'gap "ORDER BY " {_one_of(sorting.keys)} {direction} {limit}'
    return {
        name: f'"SELECT " "DISTINCT "? {outputs} from ({clauses}) {ending} ";"?',
        output: _one_of(shape.outputs),
        f"{name}-group": _one_of(shape.groups),
    }


def _placings(count: int, rules: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Every bound once, in any order, and one of them at most in HAVING."""
    for on_groups in (None, *(number for number in range(count) if f"having{number}" in rules)):
        on_rows = [f"where{number}" for number in range(count) if number != on_groups]
        if all(name in rules for name in on_rows):
            orders = " | ".join(' gap "AND " '.join(order) for order in permutations(on_rows))
            yield (
                f'gap "WHERE " ({orders})' if on_rows else "",
                "" if on_groups is None else f"having{on_groups}",
            )


def _one_of(texts: Iterable[str]) -> str:
    return "(" + " | ".join(map(_quoted, texts)) + ")"


def _quoted(text: str) -> str:
    return '"' + "".join(f"\\x{ord(c):02x}" if c in '"\\' or c < " " else c for c in text) + '"'
