"""Conditions on the rows of another table: EXISTS, IN over a subquery, and how many there are."""

from itertools import permutations
from typing import TYPE_CHECKING

from sqlglot import exp

from backend.answers.outline import Clause, Place, Subject
from backend.answers.portuguese import agreeing, article
from backend.answers.scopes import Field, Scope
from backend.answers.trees import bare, is_aggregate

if TYPE_CHECKING:
    from backend.answers.narrator import Narrator

_RESHAPING_CLAUSES = ("group", "having", "limit", "offset")


def having_any(rows: Subject, *, negated: bool) -> Clause:
    """As in "com algum pedido pago" and "sem nenhum pedido"."""
    opening = f"sem {agreeing('nenhum', rows.noun)}" if negated else f"com {agreeing('algum', rows.noun)}"
    if any(clause.place == Place.NAME for clause in rows.clauses):
        opening = f"{'sem' if negated else 'com'} {article(rows.noun)}"
    return Clause(f"{opening} {rows.words(many=False)}", Place.NESTED if rows.clauses else Place.ATTRIBUTE)


class Related:
    def __init__(self, narrator: "Narrator") -> None:
        self._narrator = narrator
        self._context = narrator.context

    def clause(self, node: exp.Expr, negated: bool) -> Clause | None:
        if isinstance(node, exp.Exists):
            return self._exists(bare(node.this), negated)
        if isinstance(node, exp.In) and (query := node.args.get("query")):
            return self._among(node.this, bare(query), negated)
        return None

    def counted(self, query: exp.Expr) -> Subject | None:
        """The rows that a subquery counts for each row around it: a client's orders."""
        outputs = query.expressions if isinstance(query, exp.Select) else []
        count = bare(outputs[0]) if len(outputs) == 1 else None
        if not (isinstance(count, exp.Count) and isinstance(count.this, exp.Star)):
            return None
        scope = self._context.scope(query)
        if not (scope and scope.outer) or any(map(query.args.get, _RESHAPING_CLAUSES)) or scope.matching:
            return None
        owner = self._context.subject_source(scope.outer)
        keys = [relation.pairs for relation in self._context.schema.catalog.relations]
        for condition in scope.filters:
            sides = (condition.left, condition.right) if isinstance(condition, exp.EQ) else ()
            for here, there in permutations(filter(None, map(scope.field, sides)), 2):
                if (
                    here.source in scope.sources
                    and there.source is owner
                    and ((here.column, there.column),) in keys
                    and not (here.column and scope.has_role(here.column))
                ):
                    return self._narrator.subject(scope, skipped=condition)
        return None

    def _exists(self, query: exp.Expr, negated: bool) -> Clause:
        scope = self._plain_scope(query)
        for condition in scope.filters if scope else ():
            if scope and isinstance(condition, exp.EQ):
                for inner, outer in ((condition.left, condition.right), (condition.right, condition.left)):
                    if clause := self._by_key(scope, inner, outer, negated, skipped=condition):
                        return clause
        opening = "desde que não haja" if negated else "desde que haja"
        return Clause(f"{opening} resultado para: {self._narrator.describe(query)}", Place.NESTED)

    def _among(self, outer: exp.Expr, query: exp.Expr, negated: bool) -> Clause:
        scope = self._plain_scope(query)
        if scope and (clause := self._by_key(scope, scope.select.expressions[0], outer, negated)):
            return clause
        label, verb = self._narrator.terms(outer).label, "não aparece" if negated else "aparece"
        return Clause(f"com {label} que {verb} em: {self._narrator.describe(query)}", Place.NESTED)

    def _by_key(
        self, scope: Scope, inner: exp.Expr, outer: exp.Expr, negated: bool, skipped: exp.Expr | None = None
    ) -> Clause | None:
        """None unless both columns stand for the same thing, one inside the subquery and one outside it."""
        here, there = scope.field(inner), self._context.field(outer)
        if (
            not (here and there and scope.outer)
            or here.source not in scope.sources
            or there.source in scope.sources
        ):
            return None
        entity = scope.entity(here.column)
        if entity is None or entity is not scope.entity(there.column):
            return None
        rows = self._narrator.subject(scope, skipped=skipped)
        anchor = self._anchor(there, scope.outer)
        is_the_subject = anchor.noun == self._context.subject_noun(scope.outer)
        if (
            here.source.table is entity
            and here.source is self._context.subject_source(scope)
            and not self._points(here)
        ):
            rows = Subject(anchor.noun, rows.clauses)
            words = rows.the("entre") if is_the_subject else rows.the("de")
            return Clause(
                f"que não {'estão' if is_the_subject else 'são'} {words}" if negated else words, Place.NESTED
            )
        clause = having_any(rows, negated=negated)
        if here.column and scope.has_role(here.column):
            clause = Clause(f"{clause.text} (como {self._anchor(here, scope).noun.singular})", clause.place)
        return clause if is_the_subject else Clause(f"de {anchor.also(clause).words()}", Place.NESTED)

    def _points(self, field: Field) -> bool:
        return field.column is not None and self._context.schema.is_foreign_key(field.column)

    def _anchor(self, key: Field, scope: Scope) -> Subject:
        assert key.column
        term = self._context.column_term(key.source, key.column, scope)
        return Subject(term.thing)

    def _plain_scope(self, query: exp.Expr) -> Scope | None:
        if not isinstance(query, exp.Select) or any(query.args.get(clause) for clause in _RESHAPING_CLAUSES):
            return None
        scope = self._context.scope(query)
        if scope is None or any(map(is_aggregate, query.expressions)) or any(scope.matching.values()):
            return None
        return scope
