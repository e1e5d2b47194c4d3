"""What people call the rows and the columns of one query."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from babel.numbers import is_currency

from backend.database.catalog import Column, Relation, Table
from backend.database.schema import Schema
from backend.database.schema.naming import Noun, noun_of
from backend.language.pt.morphology import fold
from backend.language.pt.units import money_in
from backend.query.grain import settled_by, source_of, sources_of
from backend.query.model import Compare, Filter, Join, Query, Ref, Source
from backend.query.parts import matches_of, origin
from backend.query.words.formats import Style, style_of
from backend.query.words.outline import Term
from backend.query.words.portuguese import listed, phrase, the

_KEY_WORDS = frozenset({"id", "codigo", "numero", "fk", "chave"})


def paired_by(table: Table, schema: Schema) -> list[str]:
    """A table that pairs two others is often named for them, and its rows are neither."""
    own = schema.noun(table.name).singular
    parents = (relation.parent for relation in schema.keys.parents(table.name))
    named = [noun for noun in dict.fromkeys(schema.noun(p).singular for p in parents) if noun in own]
    return named if len(named) > 1 and own.startswith(tuple(named)) and not table.synonyms else []


class Context:
    def __init__(
        self, query: Query, schema: Schema, steps: list[Query], outer: "Context | None" = None
    ) -> None:
        self.query, self.schema, self.outer = query, schema, outer
        self.sources = sources_of(query)
        self.joins = {join.alias or str(join.source): join for join in query.joins}
        self.names: Mapping[Column | str, Noun] = {}  # of tables and columns, over the schema's
        self._steps = steps

    @cached_property
    def subject(self) -> str | None:
        """The source that the query's rows are rows of, if there is one."""
        finest = (n for n in self.sources if settled_by({n}, self.query, self.schema) >= self.sources.keys())
        name = next(finest, None)
        # An outer join pads the rows of that source with rows of nothing, which only a group can absorb.
        return None if name and self.is_optional(name) and not self.query.groups else name

    @cached_property
    def noun(self) -> Noun:
        if self.subject:
            return self.source_noun(self.subject)
        things = listed(self.source_noun(name).singular for name in self.sources)
        return Noun(f"combinação de {things}", f"combinações de {things}", feminine=True)

    def source(self, name: str) -> Source | None:
        return self._home(name).sources.get(name)

    def is_optional(self, name: str) -> bool:
        return name in self.joins and bool(self.joins[name].side)

    def conditions_on(self, join: Join) -> list[Filter]:
        """Those that are more than the way in which it is joined."""
        return [test for test in join.on if not self._is_a_tie(test)]

    def step_name(self, name: str) -> str:
        source = self.source(name)
        numbers = (number for number, step in enumerate(self._steps, 1) if step == source)
        return next((f"etapa {number}" for number in numbers), "lista")

    def source_noun(self, name: str) -> Noun:
        home = self._home(name)
        source, join = home.sources.get(name, name), home.joins.get(name)
        if not isinstance(source, str):
            return Noun(f"linha da {(step := self.step_name(name))}", f"linhas da {step}", feminine=True)
        return self.role(join.key) if join and join.key else self.table_noun(source)

    def table_noun(self, table: str) -> Noun:
        if paired := listed(paired_by(self.schema.catalog[table], self.schema)):
            return Noun(f"registro de {paired}", f"registros de {paired}", feminine=False)
        return self.names.get(table) or self.schema.noun(table)

    def role(self, key: Relation) -> Noun:
        """The parent, by the key's name where another key could have led there: origin, destination."""
        words = [word.text for word in self.schema.words(key.pairs[0][0]) if word.text not in _KEY_WORDS]
        return noun_of(words) if words and self.has_role(key) else self.table_noun(key.parent)

    def has_role(self, key: Relation) -> bool:
        parents = [own.parent for own in self.schema.keys.from_table(key.child)]
        return key.child == key.parent or parents.count(key.parent) > 1

    def key_of(self, column: Column) -> Relation | None:
        """The one that this column makes up alone."""
        keys = self.schema.keys.from_table(column.table)
        return next((key for key in keys if [child for child, _ in key.pairs] == [column]), None)

    def column_term(self, used: Column | Ref, column: Column) -> Term:
        """Named as seen from the query's rows: "cidade" for their own, "cidade do cliente" for another's."""
        schema, name = self.schema, source_of(used)
        owner, is_own = self.source_noun(name), name == self.subject
        term = Term(self.names.get(column) or schema.label(column), self._style(column), owner=owner)
        if key := self.key_of(column):
            noun = term.noun if column.synonyms else phrase(f"código {the(self.role(key), 'de')}")
            return replace(term, noun=noun, owner=self.role(key), identifies="key")
        if schema.row_key(column.table) == (column,):
            term = replace(term, noun=phrase("código") if term.label == "id" else term.noun, identifies="key")
        elif schema.is_name(column):
            term = replace(term, identifies="name")
            if schema.is_named(column.table):
                return replace(term, noun=Noun("nome", "nomes", feminine=False) if is_own else owner)
        own_noun = schema.noun(column.table).singular
        label = term.noun if column.is_date and is_own else _shorn(term.noun, own_noun)
        says_whose = owner.singular == own_noun and own_noun in schema.label(column).singular
        if is_own or (says_whose and [*self.sources.values()].count(column.table) == 1):
            return replace(term, noun=label if is_own else term.noun)
        whose = the(owner, "de")
        owned = Noun(f"{label.singular} {whose}", f"{label.plural} {whose}", label.feminine)
        return replace(term, noun=owned)

    def _style(self, column: Column) -> Style:
        """An amount takes the currency that the query picks."""
        style = style_of(column, self.schema)
        held = self.schema.currency_column(column.table) if style.unit and not style.unit.symbol else None
        picked = (
            str(m.values[0]).strip().upper()
            for m in matches_of(self.query)
            if m.column == held and m.is_single
        )
        return replace(style, unit=money_in(code)) if is_currency(code := next(picked, "")) else style

    def _home(self, name: str) -> "Context":
        return self if name in self.sources or self.outer is None else self.outer._home(name)

    def _is_a_tie(self, test: Filter) -> bool:
        if not (isinstance(test, Compare) and test.operator == "="):
            return False
        one, other = origin(test.operand), origin(test.other)
        keys = (key for end in (one, other) if end for key in self.schema.keys.from_table(end.table))
        pairs = (pair for key in keys for pair in key.pairs)
        return one is not None and (one == other or any({*pair} == {one, other} for pair in pairs))


def _shorn(label: Noun, owner: str) -> Noun:
    """The label "código", where "código de pedido do pedido" would stutter."""
    for link in ("de", "do", "da"):
        if fold(label.singular).endswith(fold(ending := f" {link} {owner}")):
            return Noun(label.singular[: -len(ending)], label.plural[: -len(ending)], label.feminine)
    return label
