"""Questions to offer. Each has been read and tried, so whoever picks one gets an answer."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice
from weakref import WeakKeyDictionary

from backend.answers.question_ideas import Ideas
from backend.database.catalog import Table
from backend.database.schema import Schema
from backend.query.words.context import paired_by
from backend.understanding.conversation.gaps import unknown_names
from backend.understanding.interpreter import Interpreter
from backend.understanding.reading import Proposal
from backend.understanding.verified import Verified

MOST_TABLES = 12
MOST_VERIFIED = 3
MOST_VERIFIED_TRIED = 20
MOST_ON_THE_SUBJECT = 6
TRIES_PER_KIND = 3
MOST_READINGS = 120


@dataclass(frozen=True)
class _Offer:
    question: str
    sql: str
    tables: tuple[str, ...]


@dataclass
class _Tried:
    """For one day and one set of verified queries. A failure to answer may pass, so it is not kept."""

    edition: tuple[object, ...]
    offers: dict[str, _Offer | None] = field(default_factory=dict)
    answered: set[str] = field(default_factory=set)


# An interpreter serves one catalog, and so one row scope.
_tried: WeakKeyDictionary[Interpreter, _Tried] = WeakKeyDictionary()


def suggest(
    interpreter: Interpreter,
    *,
    today: date,
    verified: Sequence[Verified],
    subject_tables: Sequence[str],
    answerable: Callable[[str], bool],
    limit: int = 10,
) -> list[str]:
    """Those on the session's subject come first. `answerable` tells whether a query finds any rows."""
    if interpreter.schema.catalog.pending:
        return []  # trying them would make the caller wait for a dozen tables
    trial = _Trial(interpreter, today, verified, answerable)
    schema = interpreter.schema
    subject = [t for t in map(schema.catalog.table, subject_tables) if t and not paired_by(t, schema)]

    others = [table for table in _by_importance(schema) if table not in subject]

    approved = trial.approved({table.name for table in subject})
    on_the_subject = trial.generated(subject)
    offers = chain(
        islice(on_the_subject, MOST_ON_THE_SUBJECT),
        islice(approved, MOST_VERIFIED),
        trial.generated(others[:MOST_TABLES]),
        on_the_subject,
    )
    return [offer.question for offer in islice(offers, limit)]


class _Trial:
    """Lazy, so that nothing is read or run once there are enough."""

    def __init__(
        self,
        interpreter: Interpreter,
        today: date,
        verified: Sequence[Verified],
        answerable: Callable[[str], bool],
    ) -> None:
        self._interpreter = interpreter
        self._today = today
        self._verified = verified
        self._answerable = answerable
        edition = (today, *((query.question, query.sql, query.asked_on) for query in verified))
        known = _tried.get(interpreter)
        self._known = _tried[interpreter] = known if known and known.edition == edition else _Tried(edition)
        self._seen: set[str] = set()
        self._readings = 0

    def approved(self, subject: set[str]) -> Iterator[_Offer]:
        offers = filter(None, (self._read(query.question) for query in self._verified[:MOST_VERIFIED_TRIED]))
        yield from filter(self._accepts, sorted(offers, key=lambda offer: subject.isdisjoint(offer.tables)))

    def generated(self, tables: Sequence[Table]) -> Iterator[_Offer]:
        """The tables take turns, each starting from another kind of question."""
        turns = deque(self._about(table, index) for index, table in enumerate(tables))
        while turns:
            offers = turns.popleft()
            if offer := next(offers, None):
                yield offer
                turns.append(offers)

    def _about(self, table: Table, turn: int) -> Iterator[_Offer]:
        """One of each kind, then a second of each. Plain counts would be dull from more than two tables."""
        count, *others = Ideas(self._interpreter.schema, table, self._today).by_kind()
        start = 2 * turn % len(others)
        others = others[start:] + others[:start]
        for questions in ([count, *others] if turn < 2 else [*others, count]) * 2:
            offers = filter(None, map(self._read, islice(questions, TRIES_PER_KIND)))
            yield from islice(filter(self._accepts, offers), 1)

    def _read(self, question: str) -> _Offer | None:
        self._readings += 1
        if self._readings > MOST_READINGS:
            return None
        if question not in self._known.offers:
            reading = self._interpreter.read(question, today=self._today, memory={}, verified=self._verified)
            verdict, offer = reading.verdict, None
            # An approved question may name someone whose rows this caller cannot see.
            if isinstance(verdict, Proposal) and not any(unknown_names(reading.evidence)):
                offer = _Offer(question, verdict.sql, reading.evidence.tables)
            self._known.offers[question] = offer
        return self._known.offers[question]

    def _accepts(self, offer: _Offer) -> bool:
        """Two wordings of one query are one suggestion."""
        if offer.sql in self._seen:
            return False
        self._seen.add(offer.sql)
        if offer.sql in self._known.answered or self._answerable(offer.sql):
            self._known.answered.add(offer.sql)
            return True
        return False


def _by_importance(schema: Schema) -> list[Table]:
    """Tables of dated events first, then the best connected."""

    linked = Counter(name for key in schema.catalog.relations for name in {key.child, key.parent})

    def importance(table: Table) -> tuple[bool, bool, int, int]:
        links = linked[table.name]
        has_figures = any(map(schema.is_quantity, table.columns))
        is_of_events = has_figures and bool(schema.default_dates(table.name))
        return not table.is_view, is_of_events, links, table.row_count

    tables = (table for table in schema.catalog.tables if not paired_by(table, schema))
    return sorted(tables, key=importance, reverse=True)
