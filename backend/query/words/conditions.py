"""Conditions in words. Every one gets some: one that cannot be told in full names what it looks at."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from backend.database.catalog import Column
from backend.database.schema.habits import deleted_flag
from backend.database.schema.naming import Noun
from backend.language.pt.periods import Period
from backend.query import model as q
from backend.query.bind import cut_short_day
from backend.query.grain import source_of
from backend.query.parts import bare, constants, is_plain, matches_of, origin
from backend.query.words.formats import Formats
from backend.query.words.interpretation import describe
from backend.query.words.outline import Clause, Place, Subject, Term, all_of, filled
from backend.query.words.portuguese import agreeing, article, listed, the

if TYPE_CHECKING:
    from backend.query.words.narrator import Narrator

# For a quantity, for a date, and for a number of things.
_COMPARISONS: dict[q.Operator, tuple[str, str, str]] = {
    "=": ("igual a", "igual a", "exatamente"),
    "<>": ("diferente de", "diferente de", "um número diferente de"),
    ">": ("acima de", "depois de", "mais de"),
    ">=": ("a partir de", "a partir de", "pelo menos"),
    "<": ("abaixo de", "antes de", "menos de"),
    "<=": ("até", "até", "no máximo"),
}
_STATE_LABELS = ("status", "situação")
_PARTICIPLE = re.compile(r"(\w+[aií]d|(?:in)?ativ|pag|abert|suspens)[oa]|entregue|pendente")


class Conditions:
    def __init__(self, narrator: "Narrator") -> None:
        self._narrator, self._context, self._terms = narrator, narrator.context, narrator.terms
        self._formats = Formats(self._context.schema)

    def clauses(self, filters: Iterable[q.Filter]) -> tuple[Clause, ...]:
        """For the query's own rows, as people say it: "pagos", "do cliente X"."""
        return tuple(self._each(filters, idioms=True))

    def attributes(self, *filters: q.Filter) -> tuple[Clause, ...]:
        """In the form that can follow any noun: "com status cancelado"."""
        return tuple(self._each(filters, idioms=False))

    def _each(self, filters: Iterable[q.Filter], *, idioms: bool) -> Iterator[Clause]:
        left = [each for f in filters for each in (f.filters if isinstance(f, q.AllOf) else [f])]
        left.sort(key=lambda found: isinstance(found, q.InPeriod))
        while left:
            match left:
                case [q.Compare(tested, ">=", low), q.Compare(other, "<=", high), *_] if tested == other:
                    term = self._terms(tested)
                    ends = " e ".join(self._operand(end, term) for end in (low, high))
                    yield Clause(f"com {term.label} entre {ends}")
                    del left[:2]
                case [q.Has(negated=False) as some, q.Has(negated=True) as none, *_] if _differ_in_time(
                    some, none
                ):
                    yield self._but_none(some, none)
                    del left[:2]
                case _:
                    found = left.pop(0)
                    yield (self._idiom(found) if idioms else None) or self._clause(found)

    def _idiom(self, test: q.Filter) -> Clause | None:
        context, used = self._context, bare(test.column) if isinstance(test, q.Match | q.Filled) else None
        if not (isinstance(used, Column | q.Ref) and (column := origin(used))):
            return None
        is_own, term = source_of(used) == context.subject, self._terms(used)
        if column == deleted_flag(context.schema.catalog[column.table]):
            noun = context.source_noun(source_of(used))
            living = _state(["excluído"], noun, negated=True) if _keeps_the_living(test) else None
            return Clause(f"de {noun.plural} {living.text}", Place.OWNER) if living and not is_own else living
        if not isinstance(test, q.Match) or "" in test.values:
            return None
        said = list(dict.fromkeys(self._formats.say(value, term.style) for value in test.values))
        join = context.joins.get(source_of(used))
        has_role = any(key and context.has_role(key) for key in (join and join.key, context.key_of(column)))
        if term.identifies and term.owner and not (test.negated or has_role):
            is_code = term.identifies == "key" and not self._goes_by(column)
            names = f"de código {listed(said)}" if is_code else listed(said)
            if is_code and self._is_named_too(column):
                return Clause(names, Place.OWNER)
            if not is_own or context.schema.is_foreign_key(column):
                return Clause(f"{the(term.owner, 'de', many=len(said) > 1)} {names}", Place.OWNER)
            if len(said) == 1:
                return Clause(f"com {term.label} {said[0]}", Place.NAME, singular=names)
        if is_own and said in (["sim"], ["não"]):
            return _state([term.label], context.noun, negated=test.negated != (said == ["não"]))
        if is_own and term.label.startswith(_STATE_LABELS):
            return _state([word.lower() for word in said], context.noun, negated=test.negated)
        return None

    def _is_named_too(self, key: Column) -> bool:
        name = self._context.schema.name_column(key.table)
        return name != key and any(match.column == name for match in matches_of(self._narrator.query))

    def _goes_by(self, column: Column) -> bool:
        """An invoice goes by its number; a client does not."""
        key = self._context.key_of(column)
        name = self._context.schema.name_column(key.parent if key else column.table)
        return name is not None and name.primary_key

    def _clause(self, test: q.Filter) -> Clause:
        match test:
            case q.Match():
                return self._one_of(test)
            case q.Filled(column, negated):
                term = self._terms(column)
                noun = term.thing if term.identifies == "key" else term.noun
                return Clause(f"sem {noun.singular}") if negated else filled(noun)
            case q.InPeriod(column, period):
                return Clause(f"com {self._terms(column).label} {self._period(period, column)}")
            case q.Compare():
                return Clause(self._comparison(test))
            case q.Like(column, pattern, negated):
                return Clause(f"com {self._terms(column).label} que {'não ' * negated}{_likeness(pattern)}")
            case q.Has():
                return self._has(test)
            case q.Latest(_, within):
                each = listed(self._terms(key).thing.singular for key in within)
                return Clause(f"na última posição{f' de cada {each}' if each else ''}", Place.NESTED)
            case q.AnyOf(arms):
                return Clause(self._either(arms))
            case q.AllOf():
                return Clause(all_of(self.attributes(test)))
            case q.Not(q.Opaque() as inner):
                return self._opaque(inner, negated=True)
            case q.Not(inner):
                return Clause(f"exceto os casos {all_of(self.attributes(inner))}", Place.NESTED)
        return self._opaque(test, negated=False)

    def _period(self, period: Period, tested: q.Expr) -> str:
        """Of a year, "antes de 2000" is better than "até 31/12/1999"."""
        if self._terms(tested).style.form != "year" or period.lies_within("year"):
            return str(period)
        edges = (("a partir de", period.start), ("antes de", period.end))
        return " e ".join(f"{words} {day.year}" for words, day in edges if day)

    def _either(self, filters: Sequence[q.Filter]) -> str:
        """Parentheses keep an "ou" from being heard as part of the "e" around it, or inside it."""
        arms = [self.attributes(arm) for arm in filters]
        words = (
            all_of(arm) if len(arm) == 1 and arm[0].place != Place.NESTED else f"({all_of(arm)})"
            for arm in arms
        )
        choices = " ou ".join(dict.fromkeys(words))
        return choices if self._narrator.query.filters == (q.AnyOf(tuple(filters)),) else f"({choices})"

    def _one_of(self, match: q.Match[q.Expr]) -> Clause:
        term = self._terms(match.column)
        said = list(dict.fromkeys(self._formats.say(value, term.style) for value in match.values))
        if match.negated:
            return Clause(f"com {term.label} diferente de {listed(said, 'e de')}")
        hours = [value for value in match.values if isinstance(value, int)]
        are_hours = isinstance(match.column, q.Bucket) and match.column.unit == "hour"
        if are_hours and hours[2:] and hours == list(range(hours[0], hours[-1] + 1)):
            return Clause(f"com {term.label} entre {hours[0]}h e {hours[-1]}h59")
        needs_a_link = term.is_measure or term.style.form == "date" or term.vague or said[0] in ("sim", "não")
        return Clause(f"com {term.label} {'igual a ' * needs_a_link}{listed(said, 'ou')}")

    def _comparison(self, test: q.Compare) -> str:
        term, other = self._terms(test.operand), self._terms(test.other)
        if term.counts and isinstance(test.other, q.Lit):
            things = term.counts.words(many=test.other.value != 1)
            return f"com {_COMPARISONS[test.operator][2]} {self._operand(test.other, term)} {things}"
        operator = "<" if cut_short_day(test, self._context.schema) else test.operator
        words = _COMPARISONS[operator][term.style.is_time]
        if isinstance(bare(test.other), q.Lit) or other.label.startswith(("hoje", "agora")):
            return f"com {term.label} {words} {self._operand(test.other, term)}"
        *start, preposition = words.split()
        return " ".join(["com", term.label, *start, article(other.noun, preposition), other.label])

    def _operand(self, part: q.Expr, against: Term) -> str:
        value = bare(part)
        if isinstance(value, q.Lit):
            return self._formats.say(value.value, against.style)
        return self._terms(part).label

    def _has(self, has: q.Has) -> Clause:
        """As in "com algum pedido pago", "sem nenhum pedido" and "com menos de 3 pedidos"."""
        context, rows = self._context, self._narrator.of(has.rows).subject()
        link, any_one = ("sem", "nenhum") if has.negated else ("com", "algum")
        opening = f"{link} {agreeing(any_one, rows.noun)}"
        if has.at_least > 1:
            opening = f"com {_COMPARISONS['<' if has.negated else '>='][2]} {has.at_least}"
        elif any(clause.place == Place.NAME for clause in rows.clauses):
            opening = f"{link} {article(rows.noun)}"
        role = f" (como {context.role(has.key).singular})" if has.key and context.has_role(has.key) else ""
        clause = Clause(f"{opening} {rows.words(many=has.at_least > 1)}{role}")
        if has.anchor != context.subject:
            return Clause(f"de {Subject(context.source_noun(has.anchor), (clause,)).words()}", Place.NESTED)
        return replace(clause, place=Place.NESTED) if rows.clauses else clause

    def _but_none(self, some: q.Has, none: q.Has) -> Clause:
        """As in "com algum pedido pago, mas nenhum com data em 2024"."""
        rows = self._narrator.of(none.rows)
        when = all_of(
            rows.conditions.attributes(*(test for test in none.rows.filters if test not in some.rows.filters))
        )
        words = f"{self._has(some).text}, mas {agreeing('nenhum', rows.subject().noun)} {when}"
        return Clause(words, Place.NESTED)

    def _opaque(self, test: q.Opaque, *, negated: bool) -> Clause:
        no = "não " * (negated != bool(test.sql.args.get("negate")))
        match test.name, test.parts:
            case "exists", [q.Query() as rows]:
                return Clause(f"desde que {no}haja resultado para: {self._describe(rows)}", Place.NESTED)
            case "in", [Column() as tested, q.Query() as rows] if not no and self._is_of_parents(
                tested, rows
            ):
                return Clause(self._narrator.of(rows).subject().the("de"), Place.NESTED)
            case "in", [tested, q.Query() as rows]:
                words = f"com {self._terms(tested).label} que {no}aparece em: {self._describe(rows)}"
                return Clause(words, Place.NESTED)
        parts = listed(self._terms(part).label for part in test.parts)
        about = f" sobre {parts}" if parts else ""
        return Clause(f"{'sem atender' if no else 'atendendo'} a uma condição{about}")

    def _is_of_parents(self, tested: Column, rows: q.Query) -> bool:
        key, is_whole = self._context.key_of(tested), is_plain(rows) and not (rows.groups or rows.limit)
        is_own = key and key.child == self._context.subject and not self._context.has_role(key)
        return bool(key and is_own and is_whole and (rows.root, *rows.shown) == (key.parent, key.pairs[0][1]))

    def _describe(self, rows: q.Query) -> str:
        return describe(self._narrator.of(rows).outline())


def _differ_in_time(one: q.Has, other: q.Has) -> bool:
    apart = set(one.rows.filters) ^ set(other.rows.filters)
    are_alike = (one.rows.root, one.key, one.at_least) == (other.rows.root, other.key, other.at_least)
    is_dated = not set(other.rows.filters) <= set(one.rows.filters)
    return are_alike and is_dated and all(isinstance(test, q.InPeriod) for test in apart)


def _keeps_the_living(test: q.Filter) -> bool:
    if isinstance(test, q.Filled):
        return test.negated
    unmarked = all(str(value).strip() in ("", "0", "N", "False") for value in constants(test))
    return isinstance(test, q.Match) and test.negated != unmarked


def _state(states: Sequence[str], noun: Noun, *, negated: bool) -> Clause | None:
    """As adjectives, where the states are such: "canceladas", "em aberto"."""
    are_adjectives = all(_PARTICIPLE.fullmatch(s) or (s.startswith("em ") and not negated) for s in states)
    if not are_adjectives or (negated and len(states) > 1):
        return None

    def words(*, many: bool) -> str:
        agreed = (s if " " in s else agreeing(re.sub("a$", "o", s), noun, many=many) for s in states)
        return ("não " if negated else "") + listed(agreed, "ou")

    return Clause(words(many=True), Place.ADJECTIVE, words(many=False))


def _likeness(pattern: str) -> str:
    text = pattern.strip("%")
    if "%" in text:
        return f"segue o padrão “{pattern.replace('%', '…')}”"
    verbs = {
        (True, True): "contém",
        (False, True): "começa com",
        (True, False): "termina com",
        (False, False): "é",
    }
    return f"{verbs[pattern.startswith('%'), pattern.endswith('%')]} “{text.strip()}”"
