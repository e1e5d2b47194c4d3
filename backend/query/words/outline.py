"""A query in words, part by part. The interpretation and the reply are both put together from this."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from backend.database.schema.naming import Noun
from backend.query.words.formats import Style
from backend.query.words.portuguese import agreeing, article, listed, the

RESULT = Noun("resultado", "resultados", feminine=False)


class Place(IntEnum):
    """Where a clause goes: "pedidos | pagos | do cliente X | com peso acima de 5 kg | sem nenhum item"."""

    NAME = 0
    ADJECTIVE = 1
    OWNER = 2
    WHEN = 3  # only aloud: "em novembro"
    ATTRIBUTE = 4
    NESTED = 5  # ends in clauses of its own, so it comes last


@dataclass(frozen=True)
class Clause:
    """A condition, worded to follow a plural noun."""

    text: str
    place: Place = Place.ATTRIBUTE
    singular: str | None = None  # where it differs


def filled(noun: Noun) -> Clause:
    return Clause(f"com {noun.singular} {agreeing('preenchido', noun)}")


def all_of(clauses: tuple[Clause, ...], *, many: bool = True) -> str:
    ordered = sorted(dict.fromkeys(clauses), key=lambda clause: clause.place)
    texts = [(clause.place, clause.text if many else clause.singular or clause.text) for clause in ordered]
    close = [text for place, text in texts if place < Place.ATTRIBUTE]
    attributes = [text for place, text in texts if place == Place.ATTRIBUTE]
    nested = [text for place, text in texts if place == Place.NESTED]
    shortened = [
        text.removeprefix("com ") if index and attributes[index - 1].startswith("com ") else text
        for index, text in enumerate(attributes)
    ]
    rest = listed([*shortened, *nested[:1]])
    return " ".join(filter(None, [*close, "; e ".join([rest, *nested[1:]])]))


@dataclass(frozen=True)
class Subject:
    """The rows that a SELECT reads."""

    noun: Noun
    clauses: tuple[Clause, ...] = ()

    def words(self, *, many: bool = True) -> str:
        return f"{self.noun.plural if many else self.noun.singular} {all_of(self.clauses, many=many)}".strip()

    def the(self, preposition: str = "", *, many: bool = True) -> str:
        return f"{article(self.noun, preposition, many=many)} {self.words(many=many)}"

    def none(self) -> str:
        return f"{agreeing('nenhum', self.noun)} {self.words(many=False)}"

    def only(self, *places: Place) -> bool:
        return all(clause.place in places for clause in self.clauses)

    def at(self, place: Place) -> str:
        return all_of(tuple(clause for clause in self.clauses if clause.place == place))

    def also(self, *clauses: Clause) -> "Subject":
        return replace(self, clauses=(*self.clauses, *clauses))


@dataclass(frozen=True)
class Term:
    """What an expression stands for."""

    noun: Noun
    style: Style = Style()  # noqa: RUF009 (it is frozen)
    aggregate: bool = False
    owner: Noun | None = None  # the thing whose column it is
    identifies: Literal["name", "key"] | None = None  # how it tells one owner from another
    counts: Subject | None = None  # the things that it is the number of
    counts_rows: bool = False  # and those are the rows read, all of them
    tie_in: Literal["de", "em", "entre"] = "de"  # the preposition before the rows; "entre" if it names them
    definition: str = ""  # of a glossary's metric
    vague: bool = False  # its words do not say all that it does
    stands_alone: bool = False  # its name tells which rows it is of: "faturamento"

    @property
    def label(self) -> str:
        return self.noun.singular

    @property
    def thing(self) -> Noun:
        """What a group by it is: a client, and not a client's name."""
        return self.owner if self.owner and self.identifies else self.noun

    @property
    def is_measure(self) -> bool:
        return self.style.form == "quantity"

    def over(self, subject: Subject | None) -> str:
        """Its label, with the rows that it was computed from."""
        if subject is None or (self.tie_in == "entre" and not subject.clauses):
            return self.label
        if self.stands_alone and subject.only(Place.OWNER, Place.WHEN):
            return f"{self.label} {all_of(subject.clauses)}".strip()
        if self.counts_rows:
            return f"número de {subject.words()}"
        return f"{self.label}{'' if self.tie_in == 'de' else ','} {subject.the(self.tie_in)}"


@dataclass(frozen=True)
class Sort:
    term: Term
    descending: bool

    @property
    def ranks(self) -> bool:
        return self.term.style.form != "text"

    def extreme(self) -> str:
        """As in "o maior valor" and "a data mais antiga"."""
        noun = self.term.noun
        if self.term.style.is_time:
            ending = f" mais {agreeing('recente' if self.descending else 'antigo', noun)}"
            return the(noun).removesuffix(ending) + ending
        size = agreeing("maior" if self.descending else "menor", noun)
        return f"{article(noun)} {size} {noun.singular.removeprefix(f'{size} ')}"

    def __str__(self) -> str:
        return f"{'decrescente' if self.descending else 'crescente'} de {self.term.label}"


@dataclass(frozen=True)
class Outline:
    outputs: tuple[Term, ...]
    subject: Subject | None = None  # None without a FROM, and in a set operation
    groups: tuple[Term, ...] = ()  # of GROUP BY or DISTINCT
    having: tuple[Clause, ...] = ()
    order: tuple[Sort, ...] = ()
    limit: int | None = None
    cuts: tuple[str, ...] = ()  # any other way in which rows are left out: an OFFSET, DISTINCT ON
    combination: str = ""  # a set operation, in words
    remarks: tuple[str, ...] = ()  # on the joins
    caveats: tuple[str, ...] = ()  # the remarks that the reply would be untrue without
    plain: bool = True  # one sentence can tell it

    @property
    def measures(self) -> tuple[Term, ...]:
        return tuple(term for term in self.outputs if term.aggregate)

    @property
    def is_summary(self) -> bool:
        """One row that sums up all the others."""
        return bool(self.measures) and not self.groups

    @property
    def is_ranking(self) -> bool:
        return self.limit is not None and bool(self.order) and self.order[0].ranks

    @property
    def item(self) -> Noun:
        """What one row of the result is."""
        if len(self.groups) > 1:
            things = listed(group.thing.singular for group in self.groups)
            return Noun(f"combinação de {things}", f"combinações de {things}", feminine=True)
        if self.groups:
            return self.groups[0].thing
        return self.subject.noun if self.subject and not self.measures else RESULT

    @property
    def items(self) -> Subject:
        """The rows of the result, with all that selected them."""
        if self.subject is None:
            return Subject(RESULT)
        if self.item == self.subject.noun:
            return self.subject.also(*self.having)
        if not self.having:
            return Subject(self.item, (Clause(self.subject.the("de"), Place.OWNER),))
        return Subject(self.item, (Clause(_among(all_of(self.having), self.subject)),))


def _among(having: str, rows: Subject) -> str:
    """The form "com mais de 10 pedidos" takes the rows' conditions as they are; any other needs a lead-in."""
    if not rows.clauses:
        return having
    for many, noun in ((True, rows.noun.plural), (False, rows.noun.singular)):
        is_a_count = re.fullmatch(rf"[^\d]+ [\d.]+ {re.escape(noun)}", having)
        if is_a_count and " e " not in having.removesuffix(noun):
            return f"{having} {all_of(rows.clauses, many=many)}"
    return f"{having} (considerando {rows.the()})"
