"""What the names in one query refer to, and what people call those things."""

from dataclasses import replace

from sqlglot import exp

from backend.answers.formats import style_of
from backend.answers.outline import Term
from backend.answers.portuguese import listed, phrase, the
from backend.answers.scopes import Field, Scope, Source
from backend.answers.trees import affirmed
from backend.database.catalog import Column, Table
from backend.database.schema import Schema
from backend.database.schema.naming import Noun, noun_of
from backend.language.pt.morphology import fold

_KEY_WORDS = frozenset({"id", "codigo", "numero", "fk", "chave"})


def paired_by(table: Table, schema: Schema) -> list[str]:
    """A table that pairs two others is often named for them, and its rows are neither."""
    own = schema.noun(table.name).singular
    parents = (relation.parent for relation in schema.keys.parents(table.name))
    named = [noun for noun in dict.fromkeys(schema.noun(p).singular for p in parents) if noun in own]
    return named if len(named) > 1 and own.startswith(tuple(named)) and not table.synonyms else []


class Context:
    def __init__(self, tree: exp.Expr, schema: Schema) -> None:
        self.schema = schema
        self._scopes: dict[int, Scope] = {}
        # The CTEs and the subqueries in FROM, each after those that it reads.
        self.steps: list[exp.Expr] = []
        self._collect_steps(tree)

    def scope(self, node: exp.Expr) -> Scope | None:
        """Of the SELECT that the node is, or is in."""
        select = node if isinstance(node, exp.Select) else node.parent_select
        if select is None:
            return None
        if id(select) not in self._scopes:
            # A CTE cannot see the query that reads it.
            is_a_cte = isinstance(select.find_ancestor(exp.CTE, exp.Select), exp.CTE)
            outer = None if is_a_cte else select.parent_select
            self._scopes[id(select)] = Scope(
                select, self.schema.catalog, self.scope(outer) if outer else None
            )
        return self._scopes[id(select)]

    def field(self, node: exp.Expr) -> Field | None:
        scope = self.scope(node)
        return scope.field(node) if scope else None

    def column(self, node: exp.Expr) -> Column | None:
        """The table's column that the node is, even by way of a subquery."""
        field = self.field(node)
        if field is None:
            return None
        return self.column(field.expression) if field.expression else field.column

    def absent(self, scope: Scope) -> dict[Source, exp.Expr]:
        """The outer-joined tables that must have no matching row, each with the condition that says so."""
        found = {}
        for condition in scope.filters:
            test, negated = affirmed(condition)
            field = scope.field(test.this) if isinstance(test, exp.Is) and not negated else None
            if field and field.column and isinstance(test.expression, exp.Null) and field.source.optional:
                is_child = any(link.child.source is field.source for link in scope.links)
                joins_by_it = any(field in (link.child, link.parent) for link in scope.links)
                if is_child and (field.column.primary_key or joins_by_it):
                    found[field.source] = condition
        return found

    def subject_source(self, scope: Scope) -> Source | None:
        """The source that the SELECT's rows are rows of, if there is one."""
        source = scope.grain(ignoring=self.absent(scope))
        # An outer join pads the rows of that source with rows of nothing, which only a group can absorb.
        return None if source and source.optional and not scope.select.args.get("group") else source

    def subject_noun(self, scope: Scope) -> Noun:
        if source := self.subject_source(scope):
            return self.source_noun(source, scope)
        things = listed(self.source_noun(source, scope).singular for source in scope.sources)
        return Noun(f"combinação de {things}", f"combinações de {things}", feminine=True)

    def step_name(self, source: Source) -> str:
        number = next((n for n, step in enumerate(self.steps, start=1) if step is source.query), None)
        return f"etapa {number}" if number else "lista"

    def source_noun(self, source: Source, scope: Scope) -> Noun:
        if source.table is None:
            step = self.step_name(source)
            return Noun(f"linha da {step}", f"linhas da {step}", feminine=True)
        key = scope.role_key(source)
        return self._role(key, source.table) if key else self.table_noun(source.table)

    def table_noun(self, table: Table) -> Noun:
        if paired := listed(paired_by(table, self.schema)):
            return Noun(f"registro de {paired}", f"registros de {paired}", feminine=False)
        return self.schema.noun(table.name)

    def column_term(self, source: Source, column: Column, scope: Scope) -> Term:
        """Named as seen from the SELECT's rows: "cidade" for their own, "cidade do cliente" for another's."""
        home = scope
        while source not in home.sources and home.outer:
            home = home.outer
        owner = self.source_noun(source, home)
        is_own = source is self.subject_source(scope)
        term = Term(self.schema.label(column), style_of(column, self.schema), owner=owner)
        entity = scope.entity(column)
        if entity and self.schema.is_foreign_key(column):
            parent = self._role(column, entity) if scope.has_role(column) else self.table_noun(entity)
            noun = term.noun if column.synonyms else phrase(f"código {the(parent, 'de')}")
            return replace(term, noun=noun, owner=parent, identifies="key")
        if entity:
            term = replace(term, noun=phrase("código") if term.label == "id" else term.noun, identifies="key")
        elif column == self.schema.name_column(column.table):
            term = replace(term, identifies="name")
            if self.schema.is_named(column.table):
                return replace(term, noun=Noun("nome", "nomes", feminine=False) if is_own else owner)
        own_noun = self.schema.noun(column.table).singular
        label = term.noun if column.is_date and is_own else _shorn(term.noun, own_noun)
        if is_own or (owner.singular == own_noun and self._is_unmistakable(column, scope)):
            return replace(term, noun=label if is_own else term.noun)
        return replace(term, noun=_extended(label, the(owner, "de")))

    def _is_unmistakable(self, column: Column, scope: Scope) -> bool:
        """Its label says whose it is."""
        same_table = [
            source for source in scope.sources if source.table and source.table.name == column.table
        ]
        return (
            len(same_table) == 1
            and self.schema.noun(column.table).singular in self.schema.label(column).singular
        )

    def _role(self, key: Column, parent: Table) -> Noun:
        words = [word.text for word in self.schema.words(key) if word.text not in _KEY_WORDS]
        return noun_of(words) if words else self.table_noun(parent)

    def _collect_steps(self, node: exp.Expr) -> None:
        children = sorted(node.iter_expressions(), key=lambda child: not isinstance(child, exp.With))
        for child in children:
            self._collect_steps(child)
        is_derived = isinstance(node, exp.Subquery) and isinstance(
            node.parent, exp.From | exp.Join | exp.Lateral
        )
        if (isinstance(node, exp.CTE) or is_derived) and isinstance(node.this, exp.Query):
            self.steps.append(node.this)


def _shorn(label: Noun, owner: str) -> Noun:
    """The label "código", where "código de pedido do pedido" would stutter."""
    for link in ("de", "do", "da"):
        if fold(label.singular).endswith(fold(ending := f" {link} {owner}")):
            return Noun(label.singular[: -len(ending)], label.plural[: -len(ending)], label.feminine)
    return label


def _extended(noun: Noun, complement: str) -> Noun:
    return Noun(f"{noun.singular} {complement}", f"{noun.plural} {complement}", noun.feminine)
