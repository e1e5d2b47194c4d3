"""What an answer takes from its question: the asker's words for things, and their verb."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from backend.answers.figures import WORDS
from backend.answers.probes import Probes
from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.database.schema.naming import Noun, noun_from_phrase
from backend.language.pt.concepts import is_portuguese, is_verb, spelled
from backend.language.pt.morphology import fold, singular
from backend.language.pt.word_classes import LINKING
from backend.query.model import Agg, Arith, Expr, Filter, Match, Query
from backend.query.parts import find, matches_of, row_tables
from backend.query.words.speech import Speech
from backend.understanding.evidence import Evidence, Mention
from backend.understanding.meanings import ColumnRef, Figure, Link, TableRef
from backend.understanding.reading import Proposal, Reading

SHORTEST_NOUN = 4  # letters; a shorter word may be an abbreviation
_RECORD = Noun("registro", "registros", feminine=False)


def speech_for(reading: Reading, query: Query, schema: Schema, today: date | None) -> Speech:
    evidence = reading.evidence
    if not evidence.paths:
        return Speech(today)
    return Speech(
        today,
        frozenset(token.plain for token in evidence.tokens),
        frozenset(named.column for _, named in evidence.best.of(ColumnRef)),
        {**dict(_without_file_names(query, schema)), **dict(_own_words(evidence, schema))},
        _totals(reading, query),
    )


def verb_in(evidence: Evidence) -> str:
    """The "faturamos" of "quanto faturamos?" and of "quanto a gente faturou?". Empty for anyone else's."""
    said = " ".join(token.plain for token in evidence.tokens)
    for ours, theirs in WORDS["verbs"].items():
        if re.search(rf"\bquanto ((e |foi )?que )?(nos )?(ja )?({ours}|a gente (ja )?{theirs})\b", said):
            return str(ours)
    return ""


def by_names(probes: Probes, speech: Speech, schema: Schema) -> Query:
    """With the name of a row that the query picks by a code which the asker never said."""
    query = probes.query

    def by_name(test: Filter) -> Filter:
        if not (isinstance(test, Match) and isinstance(test.column, Column) and test.is_single):
            return test
        key = _key_behind(test.column, schema)
        name = schema.name_column(key.table) if key and schema.is_named(key.table) else None
        if not (key and name) or name == key or fold(str(test.values[0])).strip() in speech.words:
            return test
        if name in query.shown or any(match.column == name for match in matches_of(query)):
            return test  # the name is the answer, or the code tells two namesakes apart
        found = probes.value(Query(key.table, (name,), (Match(key, test.values),)))
        return Match(name, (found,)) if isinstance(found, str) and found.strip() else test

    return replace(query, filters=tuple(map(by_name, query.filters)))


def _key_behind(column: Column, schema: Schema) -> Column | None:
    """Itself, or the one that it points to where no other column points there."""
    if schema.row_key(column.table) == (column,):
        return column
    keys = schema.keys.from_table(column.table)
    own = next((key for key in keys if [child for child, _ in key.pairs] == [column]), None)
    is_the_only = own and own.parent != own.child and [key.parent for key in keys].count(own.parent) == 1
    return own.pairs[0][1] if own and is_the_only else None


def _own_words(evidence: Evidence, schema: Schema) -> Iterator[tuple[Column | str, Noun]]:
    for mention, table in evidence.best.of(TableRef):
        is_unsayable = not schema.catalog[table.table].synonyms and _is_foreign(schema.noun(table.table))
        if is_unsayable and not (table.verb or table.via) and (noun := _noun_said(evidence, mention)):
            yield table.table, noun
    for mention, named in evidence.best.of(ColumnRef):
        is_unsayable = not named.column.synonyms and _is_foreign(schema.label(named.column))
        if is_unsayable and not named.verb and (noun := _noun_said(evidence, mention)):
            yield named.column, noun


def _is_foreign(label: Noun) -> bool:
    return not any(is_portuguese(word) for word in fold(label.singular).split() if word not in LINKING)


def _noun_said(evidence: Evidence, mention: Mention) -> Noun | None:
    head, *rest = evidence.said(mention).lower().split()
    if is_verb(fold(head)) or not head.isalpha() or len(head) < SHORTEST_NOUN:
        return None
    return noun_from_phrase(" ".join([head if rest else _singular(head), *rest]))


def _singular(word: str) -> str:
    """With its accents, of which those in the ending may be the plural's: "álbuns", "hotéis"."""
    plain = singular(fold(word))
    if plain == fold(word) or is_portuguese(plain):
        return word if plain == fold(word) else spelled(plain)
    return word[: len(plain) - 2] + plain[-2:].replace("ao", "ão")


def _without_file_names(query: Query, schema: Schema) -> Iterator[tuple[str, Noun]]:
    """The rows of "vendas_export_2024" are "vendas", unless another table's are too."""
    for table in {*row_tables(query), *(column.table for column in find(Column, query))}:
        head, *rest = schema.noun(table).singular.split()
        is_a_file = any(re.search(r"\d", word) or fold(word) in WORDS["file_words"] for word in (head, *rest))
        if not is_a_file or schema.catalog[table].synonyms:
            continue
        if not any(
            other.name != table and schema.head(other.name) == schema.head(table)
            for other in schema.catalog.tables
        ):
            is_a_thing = is_portuguese(fold(head)) and fold(head) not in WORDS["file_words"]
            yield table, noun_from_phrase(head) if is_a_thing else _RECORD


def _totals(reading: Reading, query: Query) -> dict[Expr, Noun]:
    """The one sum, where the question calls it revenue. A follow-up keeps the name of a computed one."""
    sums = {total for total in find(Agg, *query.shown) if total.function == "sum"}
    if len(sums) != 1:
        return {}
    total, evidence, before = sums.pop(), reading.evidence, reading.memory
    loose = (mention for mention in evidence.best.mentions if isinstance(mention.meaning, Link | Figure))
    words = [fold(evidence.said(mention)) for mention in loose]
    is_a_sequel = isinstance(reading.verdict, Proposal) and reading.verdict.is_follow_up
    if is_a_sequel and before.query and total in find(Agg, before.query) and isinstance(total.operand, Arith):
        words += re.findall(r"\w+", fold(before.question))
    name = next(filter(None, map(WORDS["revenue"].get, words)), None)
    return {total.operand: noun_from_phrase(name)} if name else {}
