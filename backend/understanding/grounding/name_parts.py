"""Finds everyone who shares a part of a name: "quantos se chamam Ana", "os de sobrenome Lima"."""

from collections.abc import Iterator, Sequence

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.morphology import fold
from backend.language.pt.tokens import Token
from backend.query.model import AnyOf, Like
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.meanings import FilterRef, ValueRef

_OF_MANY = frozenset({"chamam", "chamados", "chamadas"})
_OF_ONE_OR_MANY = frozenset({"chama", "nome", "prenome", "sobrenome"})
_ASKS_FOR_MANY = frozenset({"quantos", "quantidade", "quais", "quem", "liste"})


def shared_names(tokens: Sequence[Token], edges: Sequence[Edge], schema: Schema) -> Iterator[Edge]:
    words = [token.word for token in tokens]
    openers = _OF_MANY if _ASKS_FOR_MANY.isdisjoint(words) else _OF_MANY | _OF_ONE_OR_MANY
    found: dict[tuple[int, Column], set[str]] = {}
    for edge in (edge for edge in edges if len(edge.positions) == 1 and edge.start):
        for ref in (m for m in edge.meanings if isinstance(m, ValueRef) and words[edge.start - 1] in openers):
            if schema.is_name(ref.column) and schema.holds_people(ref.column):
                found.setdefault((edge.start, ref.column), set()).update(map(str, ref.values))
    for (at, column), names in found.items():
        spellings = sorted(
            {word for name in names for word in name.split() if fold(word) == tokens[at].plain}
        )
        if not spellings or not any(
            name.split()[1:] for name in column.profile.values if isinstance(name, str)
        ):
            continue
        forms = ["% {}", "% {} %"] if words[at - 1] == "sobrenome" else ["{} %"]
        forms += ["{}"] if names.intersection(spellings) else []
        tests = tuple(Like(column, form.format(word), any_case=True) for word in spellings for form in forms)
        yield Edge(
            at - 1, at + 1, costs.EACH_FURTHER_WORD, (FilterRef(AnyOf(tests) if tests[1:] else tests[0]),)
        )
