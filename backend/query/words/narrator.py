"""Reads a Query into an outline."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from sqlglot import exp

from backend.database.schema import Schema
from backend.query.grain import sources_of
from backend.query.model import COMBINED, Compare, Count, Filter, Opaque, Part, Query, Window
from backend.query.parts import children, conditions_of, find, own_parts
from backend.query.words.conditions import Conditions
from backend.query.words.context import Context
from backend.query.words.formats import Style
from backend.query.words.interpretation import describe, interpret
from backend.query.words.outline import Clause, Outline, Sort, Subject, Term
from backend.query.words.portuguese import listed, phrase, sentence, the
from backend.query.words.stages import staged
from backend.query.words.terms import Terms, named

# A longer label is no part of a sentence that anyone could follow.
LONGEST_SPOKEN_LABEL = 110
TOO_INTRICATE = "Um cálculo com etapas e condições demais para descrever."
_LINKS = {exp.Union: "ou em", exp.Intersect: "e também em", exp.Except: "mas não em"}
_KEPT = 512


@dataclass(frozen=True)
class Narration:
    outline: Outline
    interpretation: str


_narrations: WeakKeyDictionary[Schema, dict[Query, Narration]] = WeakKeyDictionary()


def narrated(query: Query, schema: Schema) -> Narration:
    """Of one that cannot be told, the outline has no outputs."""
    known = _narrations.setdefault(schema, {})
    try:
        if found := known.get(query):
            return found
        if len(known) >= _KEPT:
            known.clear()
        return known.setdefault(query, narration_by(query, lambda steps: Narrator(query, schema, steps)))
    except RecursionError:
        return Narration(Outline((), plain=False), TOO_INTRICATE)


def narration_by(query: Query, narrator_with: Callable[[list[Query]], "Narrator"]) -> Narration:
    """`narrator_with` is given the query's steps."""
    if not query.shown:
        return Narration(Outline((), plain=False), TOO_INTRICATE)
    narrator = narrator_with(list(dict.fromkeys(_steps(query))))
    outline = narrator.outline()
    steps = [narrator.of(step).outline() for step in narrator.steps]
    interpretation = interpret(outline, steps, vague=any(term.vague for term in narrator.said))
    outline = replace(outline, plain=outline.plain and not steps)
    if query.stage:
        outline, words = staged(narrator, outline)
        interpretation = f"{interpretation} {sentence(words)}"
    return Narration(outline, interpretation)


class Narrator:
    """Of one query. Its parts call each other through it: values hold conditions, and those queries."""

    def __init__(
        self, query: Query, schema: Schema, steps: list[Query], outer: "Narrator | None" = None
    ) -> None:
        self.query, self.steps = query, steps
        self.said: list[Term] = outer.said if outer else []
        self._inner: dict[int, Narrator] = {}
        self._outline: Outline | None = None
        self.context: Context = Context(query, schema, steps, outer.context if outer else None)
        self.terms = self._terms()
        self.conditions = Conditions(self)

    def of(self, query: Query) -> "Narrator":
        """For a query inside this one."""
        if id(query) not in self._inner:
            self._inner[id(query)] = self._narrator_of(query)
        return self._inner[id(query)]

    def _narrator_of(self, query: Query) -> "Narrator":
        return Narrator(query, self.context.schema, self.steps, self)

    def _terms(self) -> Terms:
        return Terms(self)

    def _clauses(self, filters: list[Filter]) -> tuple[Clause, ...]:
        return self.conditions.clauses(filters)

    def outline(self) -> Outline:
        self._outline = self._outline or self._outlined()
        return self._outline

    def _outlined(self) -> Outline:
        query = self.query
        outline = self._combined() if query.alias == COMBINED else self._select()
        shown = dict(zip(query.shown, outline.outputs, strict=True)) if query.alias == COMBINED else {}
        told = (order for order in query.order if not order.settles)
        sorts = tuple(Sort(shown.get(order.key) or self.terms(order.key), order.descending) for order in told)
        cuts = tuple(self._cuts())
        terms = (*outline.outputs, *outline.groups, *(sort.term for sort in sorts))
        is_plain = not (cuts or any(term.vague or len(term.label) > LONGEST_SPOKEN_LABEL for term in terms))
        return replace(outline, order=sorts, limit=query.limit, cuts=cuts, plain=outline.plain and is_plain)

    def scalar(self) -> Term:
        """As a subquery that stands for one value."""
        outline = self.outline()
        first, words = outline.outputs[0], describe(outline)
        is_short = outline.is_summary and outline.subject and not outline.subject.clauses
        noun = phrase(words, feminine=first.noun.feminine) if is_short else phrase(f"resultado de ({words})")
        return Term(noun, first.style, tie_in="em", vague=first.vague)

    def subject(self) -> Subject:
        context, filters = self.context, list(conditions_of(self.query))
        met = []
        for name, join in context.joins.items():
            filters += context.conditions_on(join) if not join.side or name == context.subject else []
            if join.on and not (join.side or isinstance(join.source, str)):  # it keeps only what matches
                met.append(Clause(f"com correspondência na {context.step_name(name)}"))
        return Subject(context.noun, (*self._clauses(filters), *met))

    def _select(self) -> Outline:
        query = self.query
        outputs = tuple(map(self.terms, query.shown))
        having = self.conditions.attributes(*query.having)
        if query.source is None:
            return Outline(outputs, having=(*self.conditions.clauses(query.filters), *having), plain=False)
        if counted := self._counted_step(outputs):
            return counted
        keys = list(map(self.terms, query.groups))
        if query.distinct and not (keys or any(term.aggregate for term in outputs)):
            keys = list(outputs)
        conditional = tuple(self._conditional_joins())
        is_plain = all(isinstance(source, str) for source in self.context.sources.values()) and not (
            conditional
            or any(find(Window, *own_parts(query), nested=False))
            or (query.groups and query.distinct)
            or (having and not query.groups)
        )
        remarks = (*conditional, *self._narrowing_joins())
        outline = Outline(outputs, self.subject(), _things(keys), having, remarks=remarks, plain=is_plain)
        return replace(outline, caveats=tuple(self._missing_zeros(outline)))

    def _missing_zeros(self, outline: Outline) -> Iterator[str]:
        """Whoever has no rows makes no group, though "the fewest" and "fewer than" would be about them."""
        query, context = self.query, self.context
        if not (context.subject and len(outline.groups) == 1 and outline.groups[0].identifies):
            return
        lowest = [t.operand for t in query.having if isinstance(t, Compare) and t.operator in "<="]
        lowest += [query.sort.key] if query.sort and query.limit and not query.sort.descending else []
        is_a_total = (t.counts or (t.aggregate and "total" in t.label) for t in map(self.terms, lowest))
        if outline.item != context.noun and not context.is_optional(context.subject) and any(is_a_total):
            such = " nessas condições" if query.filters else ""
            yield f"não entram {outline.item.plural} sem {Subject(context.noun).none()}{such}"

    def _counted_step(self, outputs: tuple[Term, ...]) -> Outline | None:
        """COUNT(*) over a plain step is the number of whatever that one lists."""
        step = self.query.source
        if not (isinstance(step, Query) and self.query == Query(step, (Count(),), alias=self.query.alias)):
            return None
        inner = self.of(step).outline()
        if not inner.plain or inner.limit is not None or inner.is_summary or self.steps != [step]:
            return None
        self.steps.clear()
        rows = Subject(inner.item)
        count = replace(outputs[0], noun=phrase(f"número de {rows.words()}"), counts=rows)
        return Outline((count,), inner.items, remarks=inner.remarks, caveats=inner.caveats)

    def _combined(self) -> Outline:
        source = self.query.source
        assert isinstance(source, Opaque)
        first, second = (self.of(arm).outline() for arm in source.parts if isinstance(arm, Query))
        words = f"o que aparece em ({describe(first)}) {_LINKS[type(source.sql)]} ({describe(second)})"  # type: ignore[index]
        outputs = [replace(term, aggregate=False) for term in first.outputs]
        if isinstance(source.sql, exp.Union):
            outputs = [_either(term, other) for term, other in zip(outputs, second.outputs, strict=True)]
        return Outline(tuple(outputs), combination=words, plain=False)

    def _conditional_joins(self) -> Iterator[str]:
        context = self.context
        for name, join in context.joins.items():
            if join.side and name != context.subject and (tests := context.conditions_on(join)):
                rows = Subject(context.source_noun(name), self.conditions.attributes(*tests))
                yield f"o cruzamento usa só {rows.the()}"

    def _narrowing_joins(self) -> Iterator[str]:
        """An inner join drops the rows whose key is empty, and that is a filter too."""
        context = self.context
        for name, join in context.joins.items():
            if join.key and not join.side and join.key.pairs[0][0].profile.has_nulls:
                child = context.source_noun(join.child or join.key.child)
                yield f"ficam de fora {the(child, many=True)} sem {context.source_noun(name).singular}"

    def _cuts(self) -> Iterator[str]:
        offset = self.query.offset
        for clause in self.query.rest:
            things = listed(self.terms(part).thing.singular for part in clause.parts)
            opening = "só a primeira linha de cada" if clause.name == "distinct" else "com um corte por"
            yield f"{opening} {things}"
        if offset:
            yield "pulando um resultado" if offset == 1 else f"pulando {offset} resultados"


def _steps(part: Part) -> Iterator[Query]:
    """Each after those that it reads."""
    for child in children(part):
        yield from _steps(child)
    if isinstance(part, Query):
        yield from (source for source in sources_of(part).values() if isinstance(source, Query))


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
