"""Conditions in words. Every one gets some: one that cannot be told in full names what it looks at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlglot import exp

from backend.answers.dates import MIRRORED, Dated, PeriodFinder
from backend.answers.formats import Formats
from backend.answers.outline import Clause, Place, Term, all_of, filled
from backend.answers.portuguese import agreeing, article, listed, the
from backend.answers.related import Related
from backend.answers.scopes import Scope
from backend.answers.trees import affirmed, bare, literal, operands
from backend.database.catalog import Column
from backend.database.schema.naming import Noun

if TYPE_CHECKING:
    from backend.answers.narrator import Narrator

_OPPOSITES: dict[type[exp.Expr], type[exp.Expr]] = {
    exp.GT: exp.LTE, exp.GTE: exp.LT, exp.LT: exp.GTE, exp.LTE: exp.GT, exp.EQ: exp.NEQ, exp.NEQ: exp.EQ,
}  # fmt: skip
_SAME_AS: dict[type[exp.Expr], type[exp.Expr]] = {
    exp.NullSafeEQ: exp.EQ,
    exp.Is: exp.EQ,
    exp.NullSafeNEQ: exp.NEQ,
}
# For a quantity, for a date, and for a number of things.
_COMPARISONS: dict[type[exp.Expr], tuple[str, str, str]] = {
    exp.EQ: ("igual a", "igual a", "exatamente"),
    exp.NEQ: ("diferente de", "diferente de", "um número diferente de"),
    exp.GT: ("acima de", "depois de", "mais de"),
    exp.GTE: ("a partir de", "a partir de", "pelo menos"),
    exp.LT: ("abaixo de", "antes de", "menos de"),
    exp.LTE: ("até", "até", "no máximo"),
}
_STATE_LABELS = ("status", "situação")
_PARTICIPLE = re.compile(r"(\w+[ai]d|(?:in)?ativ|pag|abert|suspens)[oa]|entregue|pendente")


@dataclass(frozen=True)
class _Match:
    """An expression that is one of some constants or, negated, none of them."""

    node: exp.Expr
    values: Sequence[str | float]
    negated: bool


class Conditions:
    def __init__(self, narrator: "Narrator") -> None:
        self._context = narrator.context
        self._terms = narrator.terms
        self._formats = Formats(self._context.schema)
        self._periods = PeriodFinder(self._context.column, self._context.schema)
        self._related = Related(narrator)

    def clauses(self, conditions: Sequence[exp.Expr], scope: Scope) -> tuple[Clause, ...]:
        """For the rows of `scope`, as people say it: "pagos", "do cliente X"."""
        periods, rest = self._periods.split(conditions)
        clauses = (self._idiom(condition, scope) or self._clause(condition) for condition in rest)
        return (*clauses, *map(self._during, periods))

    def attributes(self, condition: exp.Expr) -> tuple[Clause, ...]:
        """In the form that can follow any noun: "com status cancelado"."""
        periods, rest = self._periods.split(operands(condition))
        return (*map(self._clause, rest), *map(self._during, periods))

    def _idiom(self, condition: exp.Expr, scope: Scope) -> Clause | None:
        match = self._match(condition)
        field = scope.field(match.node) if match else None
        if not (match and field and field.column) or "" in match.values:
            return None
        term, noun = self._terms(match.node), self._context.subject_noun(scope)
        said = [self._formats.say(value, term.style) for value in match.values]
        is_own = field.source is self._context.subject_source(scope)
        has_role = scope.role_key(field.source) or scope.has_role(field.column)
        if term.identifies and term.owner and not (match.negated or has_role):
            is_code = term.identifies == "key" and not self._goes_by(field.column, scope)
            names = f"de código {listed(said)}" if is_code else listed(said)
            if not is_own or self._context.schema.is_foreign_key(field.column):
                return Clause(f"{the(term.owner, 'de', many=len(said) > 1)} {names}", Place.OWNER)
            if len(said) == 1:
                return Clause(f"com {term.label} {said[0]}", Place.NAME, singular=names)
        if is_own and said in (["sim"], ["não"]):
            return _state([term.label], noun, negated=match.negated != (said == ["não"]))
        if is_own and term.label.startswith(_STATE_LABELS):
            return _state([word.lower() for word in said], noun, negated=match.negated)
        return None

    def _goes_by(self, key: Column, scope: Scope) -> bool:
        """An invoice goes by its number; a client does not."""
        table = scope.entity(key)
        name = self._context.schema.name_column(table.name) if table else None
        return name is not None and name.primary_key

    def _match(self, condition: exp.Expr) -> _Match | None:
        node, negated = affirmed(condition)
        if isinstance(node, exp.Or) and not negated:
            return self._match_any(operands(node, exp.Or))
        if isinstance(node, exp.Column):
            return _Match(node, [True], negated)
        if isinstance(node, exp.EQ) and isinstance(node.right, exp.Any):
            array = bare(node.right.this)
            side, options = node.left, array.expressions if isinstance(array, exp.Array) else []
        elif isinstance(node, exp.EQ | exp.NEQ):
            side, other = (node.right, node.left) if literal(node.right) is None else (node.left, node.right)
            options, negated = [other], negated != isinstance(node, exp.NEQ)
        elif isinstance(node, exp.In):
            side, options = node.this, node.expressions
        else:
            return None
        values = [value for value in map(literal, options) if value is not None]
        return _Match(side, values, negated) if values and len(values) == len(options) else None

    def _match_any(self, arms: Sequence[exp.Expr]) -> _Match | None:
        """`a = 1 OR a = 2` is a list; `a <> 1 OR a IS NULL` is what people mean by "not 1"."""
        nulls = [arm for arm in arms if isinstance(arm, exp.Is) and _blank_test(arm)]
        matches = [match for arm in arms if arm not in nulls and (match := self._match(arm))]
        sides = {*(arm.this for arm in nulls), *(match.node for match in matches)}
        if not matches or len(matches) + len(nulls) < len(arms) or len(sides) > 1:
            return None
        if nulls:
            return matches[0] if len(matches) == 1 and matches[0].negated else None
        if any(match.negated or "" in match.values for match in matches):
            return None
        return _Match(matches[0].node, [value for match in matches for value in match.values], negated=False)

    def _clause(self, condition: exp.Expr) -> Clause:
        node, negated = affirmed(condition)
        if related := self._related.clause(node, negated):
            return related
        if (blank := _blank_test(condition)) is not None:
            term = self._terms(node.this)
            noun = term.thing if term.identifies == "key" else term.noun
            return Clause(f"sem {noun.singular}") if blank else filled(noun)
        if not negated and (dated := self._periods.dated(node)) and dated.reads_well:
            return self._during(dated)
        if match := self._match(condition):
            return self._one_of(match)
        if not isinstance(node, exp.Connector):
            return Clause(self._test(node, negated))
        words = self._either(node) if isinstance(node, exp.Or) else all_of(self.attributes(node))
        return Clause(f"exceto os casos {words}", Place.NESTED) if negated else Clause(words)

    def _either(self, node: exp.Or) -> str:
        """Parentheses keep an "ou" from being heard as part of the "e" around it, or inside it."""
        arms = [self.attributes(arm) for arm in operands(node, exp.Or)]
        is_simple = [len(arm) == 1 and arm[0].place != Place.NESTED for arm in arms]
        words = (
            all_of(arm) if simple else f"({all_of(arm)})" for arm, simple in zip(arms, is_simple, strict=True)
        )
        choices = list(dict.fromkeys(words))
        has_neighbours = isinstance(node.parent, exp.Paren) and isinstance(node.parent.parent, exp.And)
        return f"({' ou '.join(choices)})" if has_neighbours and len(choices) > 1 else " ou ".join(choices)

    def _one_of(self, match: _Match) -> Clause:
        term = self._terms(match.node)
        said = [self._formats.say(value, term.style) for value in match.values]
        if term.counts and len(said) == 1:
            return Clause(self._how_many(term, exp.NEQ if match.negated else exp.EQ, match.values[0]))
        if match.negated:
            return Clause(f"com {term.label} diferente de {listed(said, 'e de')}")
        needs_a_link = term.is_measure or term.style.form == "date" or term.vague or said[0] in ("sim", "não")
        return Clause(f"com {term.label} {'igual a ' if needs_a_link else ''}{listed(said, 'ou')}")

    def _test(self, node: exp.Expr, negated: bool) -> str:
        operator = _SAME_AS.get(type(node), type(node))
        if operator in _COMPARISONS:
            return self._comparison(node, _OPPOSITES[operator] if negated else operator)
        no = "não " if negated else ""
        match node:
            case exp.Between():
                term = self._terms(node.this)
                ends = " e ".join(self._operand(node.args[end], term) for end in ("low", "high"))
                return f"com {term.label} {'fora da faixa ' if negated else ''}entre {ends}"
            case exp.Like() | exp.ILike() if isinstance(pattern := _pattern(node.expression), str):
                return f"com {self._terms(node.this).label} que {no}{_likeness(pattern)}"
            case exp.In():
                term = self._terms(node.this)
                options = [part for part in node.iter_expressions() if part is not node.this]
                among = listed(self._terms(option).label for option in options)
                return f"com {term.label} que {no}está em: {among}"

        parts = listed(
            self._terms(part).label
            for part in node.iter_expressions()
            if not isinstance(part, exp.Identifier)
        )
        return (
            f"{'sem atender' if negated else 'atendendo'} a uma condição{f' sobre {parts}' if parts else ''}"
        )

    def _comparison(self, node: exp.Expr, operator: type[exp.Expr]) -> str:
        left, right = node.this, node.expression
        if literal(left) is not None:
            left, right, operator = right, left, MIRRORED[operator]
        term, value = self._terms(left), literal(right)
        if term.counts and value is not None:
            return self._how_many(term, operator, value)
        words = _COMPARISONS[operator][term.style.is_time]
        other = self._terms(right)
        if value is not None or not right.find(exp.Column, exp.AggFunc):
            return f"com {term.label} {words} {self._operand(right, term)}"
        *start, preposition = words.split()
        return " ".join(["com", term.label, *start, article(other.noun, preposition), other.label])

    def _how_many(self, term: Term, operator: type[exp.Expr], value: str | float) -> str:
        assert term.counts
        number = self._formats.say(value, term.style)
        return f"com {_COMPARISONS[operator][2]} {number} {term.counts.words(many=value != 1)}"

    def _operand(self, node: exp.Expr, against: Term) -> str:
        value = literal(node)
        return self._terms(node).label if value is None else self._formats.say(value, against.style)

    def _during(self, dated: Dated) -> Clause:
        return Clause(f"com {self._terms(dated.node).label} {dated.period}")


def _state(states: Sequence[str], noun: Noun, *, negated: bool) -> Clause | None:
    """As adjectives, where the states are such: "canceladas", "em aberto"."""
    are_adjectives = all(_PARTICIPLE.fullmatch(s) or (s.startswith("em ") and not negated) for s in states)
    if not are_adjectives or (negated and len(states) > 1):
        return None

    def words(*, many: bool) -> str:
        agreed = (s if " " in s else agreeing(re.sub("a$", "o", s), noun, many=many) for s in states)
        return ("não " if negated else "") + listed(agreed, "ou")

    return Clause(words(many=True), Place.ADJECTIVE, words(many=False))


def _blank_test(condition: exp.Expr) -> bool | None:
    """True for IS NULL and = '', False for their opposites, None for any other condition."""
    node, negated = affirmed(condition)
    if isinstance(node, exp.Is) and isinstance(node.expression, exp.Null):
        return not negated
    if isinstance(node, exp.EQ | exp.NEQ) and literal(node.expression) == "":
        return negated == isinstance(node, exp.NEQ)
    return None


def _pattern(node: exp.Expr) -> object:
    return literal(node.this if isinstance(node, exp.Lower | exp.Upper) else node)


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
    return f"{verbs[pattern.startswith('%'), pattern.endswith('%')]} “{text}”"
