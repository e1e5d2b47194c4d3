"""Reads a query's tree into an outline."""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from backend.answers.conditions import Conditions
from backend.answers.context import Context
from backend.answers.formats import Style
from backend.answers.interpretation import describe
from backend.answers.outline import Clause, Outline, Sort, Subject, Term
from backend.answers.portuguese import listed, phrase, the
from backend.answers.related import Related, having_any
from backend.answers.scopes import Scope, Source
from backend.answers.terms import Terms, named
from backend.answers.trees import (
    bare,
    conditions_in,
    first_select,
    output_position,
    row_limit,
    sort_keys,
    totalled,
)
from backend.database.schema import Schema

# A longer label is no part of a sentence that anyone could follow.
LONGEST_SPOKEN_LABEL = 110


class Narrator:
    """Its parts call each other through it, as expressions hold conditions and conditions hold queries."""

    def __init__(self, tree: exp.Expr, schema: Schema) -> None:
        self.context = Context(tree, schema)
        self.terms = Terms(self)
        self.conditions = Conditions(self)

    def outline(self, query: exp.Expr) -> Outline:
        query = bare(query)
        scope = self.context.scope(query) if isinstance(query, exp.Select) else None
        outline = self._select(scope) if scope else self._combined(query)
        sorts = tuple(self._sorts(query, outline.outputs))
        cuts = tuple(self._cuts(query))
        terms = (*outline.outputs, *outline.groups, *(sort.term for sort in sorts))
        is_plain = not cuts and not any(
            term.vague or len(term.label) > LONGEST_SPOKEN_LABEL for term in terms
        )
        return replace(
            outline, order=sorts, limit=row_limit(query), cuts=cuts, plain=outline.plain and is_plain
        )

    def describe(self, query: exp.Expr) -> str:
        return describe(self.outline(query))

    def scalar(self, query: exp.Expr) -> Term:
        """A subquery that stands for one value."""
        if rows := Related(self).counted(query):
            return Term(phrase(f"número de {rows.words()}"), counts=rows)
        outline = self.outline(query)
        if not outline.outputs:
            return Term(phrase("valor de uma lista"), vague=True)
        first, words = outline.outputs[0], describe(outline)
        if outline.is_summary and outline.subject and not outline.subject.clauses:
            return Term(
                phrase(words, feminine=first.noun.feminine), first.style, tie_in="em", vague=first.vague
            )
        return Term(phrase(f"resultado de ({words})"), first.style, tie_in="em", vague=first.vague)

    def sort(self, key: exp.Expr) -> Sort:
        return Sort(self.terms(key.this), bool(key.args.get("desc")))

    def criteria(self, query: exp.Expr) -> list[exp.Expr]:
        """The sort keys, less the last ones that are there only to make the order repeatable."""
        keys = sort_keys(query)
        while len(keys) > 1 and self._only_breaks_ties(keys[-1]):
            keys.pop()
        return keys

    def _only_breaks_ties(self, key: exp.Expr) -> bool:
        column = self.context.column(key.this)
        is_a_key = bool(column and column.primary_key and not self.context.schema.grain(column))
        return not key.args.get("desc") and (is_a_key or isinstance(key.this, exp.Collate))

    def _sorts(self, query: exp.Expr, outputs: tuple[Term, ...]) -> Iterator[Sort]:
        """A set operation has no tables of its own: it sorts by its columns."""
        for key in self.criteria(query):
            position = None if isinstance(query, exp.Select) else output_position(key.this, query)
            is_output = position is not None and position < len(outputs)
            yield replace(self.sort(key), term=outputs[position or 0]) if is_output else self.sort(key)

    def subject(self, scope: Scope, skipped: exp.Expr | None = None) -> Subject:
        absent, source = self.context.absent(scope), self.context.subject_source(scope)
        told_otherwise = {id(condition) for condition in (skipped, *absent.values())}
        filters = [condition for condition in scope.filters if id(condition) not in told_otherwise]
        filters += scope.matching.get(source, []) if source else []
        lacking = (having_any(self._matched(other, scope), negated=True) for other in absent)
        # Joining a step keeps only the rows that it holds.
        steps = (link.parent.source for link in scope.links if not link.parent.source.table)
        met = (Clause(f"com correspondência na {self.context.step_name(s)}") for s in steps if not s.optional)
        clauses = (*self.conditions.clauses(filters, scope), *lacking, *met)
        return Subject(self.context.subject_noun(scope), clauses)

    def _select(self, scope: Scope) -> Outline:
        select = scope.select
        outputs = tuple(term for output in select.expressions for term in self._outputs(output, scope))
        having = tuple(
            c for node in conditions_in(select, "having") for c in self.conditions.attributes(node)
        )
        if not scope.sources:
            filters = self.conditions.clauses(scope.filters, scope)
            return Outline(outputs, having=(*filters, *having), plain=False)
        if counted := self._counted_step(scope, outputs):
            return counted
        group, distinct = select.args.get("group"), select.args.get("distinct")
        keys = [self.terms(key) for key in group.iter_expressions()] if group else []
        if not group and distinct and not distinct.args.get("on") and not any(t.aggregate for t in outputs):
            keys = list(outputs)
        conditional = [*self._conditional_joins(scope)]
        # A group's share of the total is the one window that a sentence can tell.
        has_window = any(not (totalled(w) and w.find_ancestor(exp.Div)) for w in select.find_all(exp.Window))
        is_plain = all(source.table for source in scope.sources) and not (
            conditional or has_window or (group and distinct) or (having and not group)
        )
        remarks = (*conditional, *self._narrowing_joins(scope))
        outline = Outline(
            outputs, self.subject(scope), _things(keys), having, remarks=remarks, plain=is_plain
        )
        return replace(outline, caveats=tuple(self._missing_zeros(scope, outline)))

    def _missing_zeros(self, scope: Scope, outline: Outline) -> Iterator[str]:
        """Whoever has no rows makes no group, though "the fewest" and "fewer than" would be about them."""
        source = self.context.subject_source(scope)
        if not (source and len(outline.groups) == 1 and outline.groups[0].identifies) or source.optional:
            return
        bounds = (
            node for node in conditions_in(scope.select, "having") if isinstance(node, exp.LT | exp.LTE)
        )
        lowest = [key.this for key in sort_keys(scope.select)[:1] if not key.args.get("desc")]
        wanted = [*(node.this for node in bounds), *(lowest if row_limit(scope.select) else ())]
        noun = self.context.subject_noun(scope)
        if outline.item != noun and any(self.terms(node).counts for node in wanted):
            such = " nessas condições" if scope.filters else ""
            yield f"não entram {outline.item.plural} sem {Subject(noun).none()}{such}"

    def _counted_step(self, scope: Scope, outputs: tuple[Term, ...]) -> Outline | None:
        """COUNT(*) over a plain subquery is the number of whatever that one lists."""
        step = scope.sources[0].query
        clauses = {name for name, value in scope.select.args.items() if value}
        if not (
            step and clauses == {"expressions", "from_"} and len(outputs) == 1 and outputs[0].counts_rows
        ):
            return None
        inner = self.outline(step)
        if not inner.plain or inner.limit is not None or inner.is_summary or self.context.steps != [step]:
            return None
        self.context.steps.clear()
        rows = Subject(inner.item)
        count = replace(outputs[0], noun=phrase(f"número de {rows.words()}"), counts=rows)
        return Outline((count,), inner.items, remarks=inner.remarks, caveats=inner.caveats)

    def _combined(self, query: exp.Expr) -> Outline:
        if not isinstance(query, exp.SetOperation | exp.Subquery):
            return Outline((), combination="uma lista de valores fixos", plain=False)
        first = self.outline(query.this)
        words = f"({describe(first)})"
        if isinstance(query, exp.SetOperation):
            link = {exp.Union: "ou em", exp.Intersect: "e também em", exp.Except: "mas não em"}[type(query)]
            words = f"o que aparece em {words} {link} ({self.describe(query.expression)})"
        outputs = [replace(term, aggregate=False) for term in first.outputs]
        if isinstance(query, exp.Union):
            others = self.outline(query.expression).outputs
            outputs = [_either(term, other) for term, other in zip(outputs, others, strict=False)]
        return Outline(tuple(outputs), combination=words, plain=False)

    def _outputs(self, output: exp.Expr, scope: Scope) -> Iterator[Term]:
        if not (isinstance(output, exp.Star) or (isinstance(output, exp.Column) and output.is_star)):
            yield self.terms(output)
            return
        for source in scope.sources:
            if output.text("table").lower() not in ("", source.alias.lower()):
                continue
            for column in source.table.columns if source.table else ():
                yield self.context.column_term(source, column, scope)
            for inner in first_select(source.query).expressions if source.query else ():
                term = self.terms(inner)
                yield Term(term.noun, term.style, owner=term.owner, identifies=term.identifies)

    def _matched(self, source: Source, scope: Scope) -> Subject:
        clauses = (c for node in scope.matching.get(source, ()) for c in self.conditions.attributes(node))
        return Subject(self.context.source_noun(source, scope), tuple(clauses))

    def _conditional_joins(self, scope: Scope) -> Iterator[str]:
        told = (self.context.subject_source(scope), *self.context.absent(scope))
        for source in scope.sources:
            if scope.matching.get(source) and source not in told:
                yield f"o cruzamento usa só {self._matched(source, scope).the()}"
            if source.join and (source.join.method or source.join.args.get("using")) and not scope.grain():
                noun = self.context.source_noun(source, scope)
                yield f"o cruzamento com {noun.plural} usa colunas de mesmo nome"

    def _narrowing_joins(self, scope: Scope) -> Iterator[str]:
        """An inner join drops the rows whose key is empty, and that is a filter too."""
        for link in scope.links:
            key = link.child.column
            if (
                key
                and key.profile.has_nulls
                and not (link.parent.source.optional or link.child.source.optional)
            ):
                child, parent = (
                    self.context.source_noun(end.source, scope) for end in (link.child, link.parent)
                )
                yield f"ficam de fora {the(child, many=True)} sem {parent.singular}"

    def _cuts(self, query: exp.Expr) -> Iterator[str]:
        distinct, limit, offset = (query.args.get(clause) for clause in ("distinct", "limit", "offset"))
        if isinstance(distinct, exp.Distinct) and (keys := distinct.args.get("on")):
            things = listed(self.terms(key).thing.singular for key in keys.expressions)
            yield f"só a primeira linha de cada {things}"
        if offset:
            count = self.terms(offset.expression).label
            yield "pulando um resultado" if count == "1" else f"pulando {count} resultados"
        if limit and row_limit(query) is None and limit.find(exp.Query, exp.Binary):
            count = self.terms(limit.expression or limit.args["count"]).label
            yield f"com o número de resultados limitado a {count}"
        if limit and (options := limit.args.get("limit_options")) and options.args.get("with_ties"):
            yield "mantendo os empatados"


def _things(keys: list[Term]) -> tuple[Term, ...]:
    """A group by a client's key, name and city is a group by client."""
    identified = {key.owner for key in keys if key.identifies}
    kept = (key for key in keys if key.identifies or key.owner not in identified)
    return tuple({key.thing: key for key in kept}.values())


def _either(term: Term, other: Term) -> Term:
    """The column of a UNION whose arms put different things in it."""
    if (term.noun, term.style) == (other.noun, other.style):
        return term
    form = term.style.form if term.style.form == other.style.form else "code"
    unit = term.style.unit if term.style.unit == other.style.unit else None
    return named("valor", Style(form, unit))
