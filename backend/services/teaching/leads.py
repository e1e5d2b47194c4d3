"""What is worth teaching next. A lead goes away by itself once Prosa no longer stumbles on it."""

from collections.abc import Iterator
from itertools import islice

from backend.database.catalog import Column
from backend.database.glossary.entries import Content, Entry
from backend.database.guard.syntax import render
from backend.database.schema import Schema
from backend.language.pt.concepts import concepts
from backend.query import model as q
from backend.query.compile import Compiler, compiled
from backend.query.parts import columns_of, find, matches_of, measures_of, tables_in
from backend.services.teaching.bench import Bench
from backend.services.teaching.habits import unconfirmed_habits
from backend.services.teaching.views import Leads, ReadingLead, WordLead
from backend.store import stumbles
from backend.store.store import Store
from backend.understanding import costs
from backend.understanding.evidence import Evidence
from backend.understanding.meanings import ColumnRef, Figure, Meaning, TableRef, ValueRef
from backend.understanding.reading import Declined, Reading
from backend.understanding.reasons import Guess, Reason

LOOKED_AT, SHOWN = 100, 30
_SELLING = frozenset({"faturamento", "venda", "compra"})


def leads(store: Store, bench: Bench) -> Leads:
    words = [
        WordLead(word=word.about, times=word.times, question=word.question)
        for word in stumbles.unknown(store, LOOKED_AT)
        if word.about in bench.read(word.question).unknown_words
    ]
    readings = [
        ReadingLead(question=pick.question, reading=pick.about, times=pick.times, entry=entry)
        for pick in stumbles.picked(store, LOOKED_AT)
        if (entry := _settling(bench.read(pick.question), pick.about, bench.schema))
    ]
    habits = list(islice(unconfirmed_habits(bench.schema), LOOKED_AT))
    return Leads(words=words[:SHOWN], readings=readings[:SHOWN], habits=habits)


def _settling(reading: Reading, picked: str, schema: Schema) -> Entry | None:
    """The entry that would spare the question back. None if it is not asked, or is between two names."""
    verdict = reading.verdict
    choices = verdict.choices if isinstance(verdict, Declined) and verdict.reason is Reason.UNSURE else ()
    choice = next((choice for choice in choices if choice.question == picked), None)
    if choice is None or choice.query is None or choice.label != choice.question:
        return None
    query, guesses = choice.query, {key.partition(":")[0] for key in choice.assumptions}
    rivals = [other.query for other in choices if other is not choice and other.query]
    found = (
        *_dates(query, rivals, Guess.DATE in guesses),
        *_names(query, rivals, reading.evidence),
        *_amounts(query, reading.evidence, schema),
        Entry(kind="example", name=reading.question, content={"sql": compiled(query, schema)}),
    )
    return found[0]


def _dates(query: q.Query, rivals: list[q.Query], is_guessed: bool) -> Iterator[Entry]:
    for column in columns_of(*find(q.InPeriod, query), *find(q.Bucket, query)):
        is_contested = any(column not in columns_of(rival) for rival in rivals)
        if is_guessed and (is_contested or not rivals):
            yield Entry(kind="table", name=column.table, content={"date": column.name})


def _names(query: q.Query, rivals: list[q.Query], evidence: Evidence) -> Iterator[Entry]:
    """For the words that meant something else in another option or, with no other, were read loosely."""
    for mention in (mention for path in evidence.paths for mention in path.mentions):
        meaning, said = mention.meaning, evidence.said(mention).lower()
        is_contested = any(not _uses(rival, meaning) for rival in rivals)
        if not (_uses(query, meaning) and (is_contested if rivals else mention.cost >= costs.SURE)):
            continue
        match meaning:
            case TableRef(table):
                yield Entry(kind="table", name=table, content={"synonyms": [said]})
            case ColumnRef(column):
                yield _about(column, {"synonyms": [said]})
            case ValueRef(column, (value,)):
                yield _about(column, {"values": {str(value).strip(): [said]}})


def _amounts(query: q.Query, evidence: Evidence, schema: Schema) -> Iterator[Entry]:
    """For a figure that was only implied: by a word such as "valor", or by one for selling."""
    said = [evidence.said(mention).lower() for path in evidence.paths for mention, _ in path.of(Figure)]
    is_of_sales = not _SELLING.isdisjoint(concepts(evidence.words))
    for measure in find(q.Agg, *measures_of(query)):
        if is_of_sales:
            sql = render(Compiler(schema).part(q.Agg("sum", measure.operand)), schema.catalog.dialect)
            yield Entry(kind="metric", name="faturamento", content={"sql": sql})
        elif said and isinstance(measure.operand, Column):
            yield _about(measure.operand, {"synonyms": said[:1]})


def _uses(query: q.Query, meaning: Meaning) -> bool:
    match meaning:
        case TableRef(table):
            return table in (query.root, *tables_in(query))
        case ColumnRef(column):
            return column in columns_of(query)
        case ValueRef(column, values):
            return any((match.column, match.values) == (column, values) for match in matches_of(query))
    return False


def _about(column: Column, content: Content) -> Entry:
    return Entry(kind="column", table=column.table, name=column.name, content=content)
