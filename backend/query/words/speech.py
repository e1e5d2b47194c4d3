"""A query as it is told aloud: in the asker's words, and without what goes without saying."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.database.schema.naming import Noun
from backend.language.pt.concepts import KINDS
from backend.language.pt.periods import DAY, MONTH_NAMES, Period
from backend.language.pt.units import MONEY
from backend.query import model as q
from backend.query.grain import source_of
from backend.query.parts import bare, children, factors
from backend.query.words.formats import Formats
from backend.query.words.narrator import Narration, Narrator, narration_by
from backend.query.words.outline import Clause, Place, Term
from backend.query.words.portuguese import phrase, the
from backend.query.words.terms import Terms

_AMOUNT = Noun("valor", "valores", feminine=False)
_PLACES = frozenset({"cidade", "bairro", "estado", "região", "país"})


@dataclass(frozen=True)
class Speech:
    """What the question lends to the wording of its answer."""

    today: date | None = None
    words: frozenset[str] = frozenset()  # folded
    columns: frozenset[Column] = frozenset()  # those that it names
    names: Mapping[Column | str, Noun] = field(default_factory=dict)  # of tables and columns, over their own
    totals: Mapping[q.Expr, Noun] = field(default_factory=dict)  # what it calls the sum of each


def spoken(query: q.Query, schema: Schema, speech: Speech) -> Narration:
    return narration_by(query, lambda steps: _Speaker(query, schema, steps, speech))


def is_scheduled(column: Column, schema: Schema) -> bool:
    """A due date, whose rows are there before the day comes."""
    return bool(schema.concepts(column) & KINDS["scheduled"])


def surname_after(name: Column, schema: Schema) -> Column | None:
    """Not that of a firm's contact, which is no part of the firm's name."""
    plain = {"nome", "primeiro", "sobrenome", "ultimo", *schema.concepts(name.table)}
    columns = schema.catalog[name.table].columns if schema.is_name(name) else ()
    surnames = (column for column in columns if column != name and schema.is_surname(column))
    return next((c for c in surnames if schema.concepts(c) | schema.concepts(name) <= plain), None)


class _Speaker(Narrator):
    def __init__(
        self,
        query: q.Query,
        schema: Schema,
        steps: list[q.Query],
        speech: Speech,
        outer: Narrator | None = None,
    ) -> None:
        self.speech = speech
        super().__init__(query, schema, steps, outer)
        self.context.names = speech.names

    def _terms(self) -> Terms:
        return _SpokenTerms(self)

    def _narrator_of(self, query: q.Query) -> Narrator:
        return _Speaker(query, self.context.schema, self.steps, self.speech, self)

    def _clauses(self, filters: list[q.Filter]) -> tuple[Clause, ...]:
        filters = self._with_whole_names(filters)
        idioms = {test: self._idiom(test) for test in filters if not self._is_implied(test, filters)}
        others = self.conditions.clauses(test for test, idiom in idioms.items() if idiom is None)
        return (*others, *filter(None, idioms.values()))

    def _with_whole_names(self, filters: list[q.Filter]) -> list[q.Filter]:
        """A first name and a surname are one name."""
        picks = {m.column: m for m in filters if isinstance(m, q.Match) and m.is_single}
        for column, first in picks.items():
            surname = surname_after(column, self.context.schema) if isinstance(column, Column) else None
            if surname and (last := picks.get(surname)):
                whole = replace(first, values=(f"{first.values[0]} {last.values[0]}",))
                filters = [whole if test == first else test for test in filters if test != last]
        return filters

    def is_the_date(self, column: q.Expr) -> bool:
        """Whether "em novembro" could be of no other date than this."""
        schema, subject = self.context.schema, self.context.source(self.context.subject or "")
        if not (isinstance(column, Column) and column.is_date and isinstance(subject, str)):
            return False
        table = schema.catalog[column.table]
        is_a_register = schema.is_people(table.name) or schema.is_named(table.name)
        if is_a_register or is_scheduled(column, schema):
            return False
        has_rivals = sum(other.is_date for other in table.columns) > 1
        if has_rivals and column in self.speech.columns:
            return False
        is_settled = table.default_date or not has_rivals or schema.label(column).singular == "data"
        defaults = schema.default_dates(subject) or schema.default_dates(table.name)
        return bool(is_settled) and defaults == (column,)

    def _is_implied(self, test: q.Filter, filters: list[q.Filter]) -> bool:
        """By a metric's name, or by a period on the same date."""
        parts = (*self.query.shown, *self.query.having, *self.query.order)
        figures = [figure for part in parts for figure in _figures_in(part)]
        if figures and all(isinstance(figure, q.Defined) and test in figure.where for figure in figures):
            return True
        dated = (other.column for other in filters if isinstance(other, q.InPeriod))
        return isinstance(test, q.Filled) and not test.negated and test.column in dated

    def _idiom(self, test: q.Filter) -> Clause | None:
        schema = self.context.schema
        match test:
            case q.InPeriod(column, period) if self.is_the_date(column):
                return Clause(self._period(period), Place.WHEN)
            case q.Match(Column() as column, values, False) if source_of(column) == self.context.subject:
                term = self.terms(column)
                said = {Formats(schema).say(value, term.style) for value in values}
                is_someone = schema.holds_people(column) and not (term.identifies or "nome" in term.label)
                if len(said) == 1 and all(values) and (term.label in _PLACES or is_someone):
                    return Clause(f"{the(term.noun, 'de')} {said.pop()}", Place.OWNER)
        return None

    def _period(self, period: Period) -> str:
        """By its months where it is made of them, and without this year unless the question says it."""
        start, today = period.start, self.speech.today
        if not (start and period.end and period.grain == "month" and period.lies_within("year")):
            return str(period)
        first, last = MONTH_NAMES[start.month - 1], MONTH_NAMES[(period.end - DAY).month - 1]
        is_evident = today and start.year == today.year and str(start.year) not in self.speech.words
        year = "" if is_evident else f" de {start.year}"
        return f"em {first}{year}" if first == last else f"de {first} a {last}{year}"


class _SpokenTerms(Terms):
    def __init__(self, speaker: _Speaker) -> None:
        super().__init__(speaker)
        self._speaker = speaker

    def __call__(self, part: q.Part) -> Term:
        term = super().__call__(part)
        if term.definition:
            return replace(term, definition="", stands_alone=True)
        match bare(part):
            case q.Arith() as product if self._is_a_lines_amount(product):
                return replace(term, noun=_AMOUNT, tie_in="de")
            case q.Arith() as ratio if average := self._average(ratio):
                return replace(term, noun=average)
            case q.Agg("sum", operand, distinct=False, where=()):
                return self._total(term, operand)
            case q.Bucket(column, "year" | "month" | "day") if self._speaker.is_the_date(column):
                one, many = term.noun.singular.split()[0], term.noun.plural.split()[0]
                return replace(term, noun=Noun(one, many, feminine=False))
            case q.Opaque() if term.label.startswith("cálculo sobre "):
                return replace(term, noun=phrase(term.label.replace("cálculo sobre", "valor obtido de", 1)))
        return term

    def _total(self, term: Term, operand: q.Expr) -> Term:
        is_computed = isinstance(operand, q.Arith) and self._is_a_lines_amount(operand)
        is_plain = self(operand).label in ("valor", "total", "valor total")
        if is_plain and (name := self._speaker.speech.totals.get(operand)):
            return replace(term, noun=name, stands_alone=is_computed)
        if is_plain:
            return replace(term, noun=phrase("valor total"))
        return replace(term, noun=self(operand).noun) if "total" in self(operand).label.split() else term

    def _average(self, ratio: q.Arith) -> Noun | None:
        """A sum divided by a count, as in "média de valor por pedido"."""
        match factors(ratio):
            case [q.Agg("sum", operand, False, ())], [count] if things := self(count).counts:
                thing = things.noun.singular.removesuffix(" distinto").removesuffix(" distinta")
                words = f"média de {self(operand).label} por {thing}"
                return None if things.clauses else phrase(words, feminine=True)
        return None

    def _is_a_lines_amount(self, product: q.Arith) -> bool:
        """Its quantity times its own price, less any discount. A list price is a guess, and is said."""
        schema, (above, below) = self._speaker.context.schema, factors(product)
        columns = [part for part in above if isinstance(part, Column)]
        rates = [
            part
            for part in above
            if isinstance(part, q.Arith) and (part.sign, part.left) == ("-", q.Lit(1))
            if isinstance(part.right, Column) and "desconto" in schema.concepts(part.right)
        ]
        if below or len(columns) != 2 or len(above) != 2 + len(rates) or columns[0].table != columns[1].table:
            return False
        prices = [c for c in columns if schema.unit(c) == MONEY and "custo" not in schema.concepts(c)]
        return len(prices) == 1 and any("quantidade" in schema.concepts(column) for column in columns)


def _figures_in(part: q.Part) -> Iterator[q.Part]:
    if isinstance(part, q.Defined | q.Agg | q.Count):
        yield part
    elif not isinstance(part, q.Query):
        for child in children(part):
            yield from _figures_in(child)
