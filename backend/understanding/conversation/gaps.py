"""What a question names and the database lacks: a thing, a name, or the future."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise

from rapidfuzz.distance import DamerauLevenshtein

from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS, THINGS, concept, is_known, is_verb, spelled
from backend.language.pt.morphology import fold, lemma, looks_like_verb, sound
from backend.language.pt.periods import Period
from backend.language.pt.tokens import plain_words
from backend.language.pt.vocabulary import CONCEPTS, GRAMMAR, folded, grammar_phrases
from backend.query.words.portuguese import listed
from backend.understanding import costs
from backend.understanding.evidence import Evidence, Mention, Span
from backend.understanding.meanings import ColumnRef, Cue, TableRef, Unknown, ValueRef, is_unsure

_INSTANCES = {lemma(w): fold(thing) for thing, entry in CONCEPTS["instances"].items() for w in folded(entry)}
_DERIVED = {fold(thing): folded(entry) for thing, entry in CONCEPTS["derived_from"].items()}
_FORECASTS = grammar_phrases("forecasts")
_FUTURE = frozenset(folded(GRAMMAR["future"]))
MAX_TABLES_SAID = 8
_CRYPTIC_LETTERS = 4
_SURELY_MENDED = 7  # letters; a shorter word is one slip away from many


@dataclass(frozen=True)
class NameSpan(Span):
    tables: tuple[str, ...]  # where a title before it says that it should be


def missing_things(evidence: Evidence, schema: Schema) -> list[str]:
    """Things that the vocabulary knows, and that nothing in the catalog stands for."""
    in_names = {n for span in unknown_names(evidence) for n in range(span.start, span.end)}
    missing = []
    for mention, unknown in evidence.best.of(Unknown):
        if mention.start in in_names or _is_in_an_aside(evidence, mention) or _is_a_guess(evidence, mention):
            continue
        if thing := _INSTANCES.get(lemma(unknown.word)):
            missing.append(spelled(thing))
        elif _is_lacking(concept(unknown.word), schema) and not _is_a_verb_here(evidence, mention):
            missing.append(spelled(unknown.word))
    return list(dict.fromkeys(missing))


def _is_lacking(thing: str, schema: Schema) -> bool:
    """A profit can be worked out from a cost, and a table with a cryptic name may hold anyone."""
    heads = (schema.head(table.name) for table in schema.catalog.tables if schema.is_named(table.name))
    if thing in KINDS["people"] and any(len(h) <= _CRYPTIC_LETTERS and not is_known(h) for h in heads):
        return False
    sources = set(_DERIVED.get(thing, ()))
    return thing in THINGS and all(sources.isdisjoint(schema.concepts(c)) for c in schema.catalog.columns())


def _is_a_guess(evidence: Evidence, mention: Mention) -> bool:
    """A mended spelling, or half of a compound, is too little to say that the data lacks something."""
    token = evidence.tokens[mention.start]
    is_mended = token.plain.isalpha() and DamerauLevenshtein.distance(token.word, token.plain) == 1
    around = evidence.text[max(token.start - 1, 0) : token.end + 1]
    return (is_mended and len(token.plain) < _SURELY_MENDED) or around.strip("-") != around


def _is_in_an_aside(evidence: Evidence, mention: Mention) -> bool:
    """Another clause does the asking."""
    asking = {
        evidence.tokens[m.start].clause
        for m, cue in evidence.best.of(Cue)
        if cue.name in ("count", "how_much", "which", "sum", "average")
    }
    return bool(asking) and evidence.tokens[mention.start].clause not in asking and bool(evidence.best.tables)


def _is_a_verb_here(evidence: Evidence, mention: Mention) -> bool:
    """The word "pedidos" is a noun, except in "os sabores mais pedidos"."""
    word, before = evidence.tokens[mention.start].word, evidence.tokens[max(0, mention.start - 1)].word
    return is_verb(word) or (looks_like_verb(word) and before in word_classes.BEFORE_A_PARTICIPLE)


def not_held_message(things: list[str], schema: Schema) -> str:
    names = [table.name for table in schema.catalog.tables]
    tables = list(filter(schema.name_column, names)) or names
    held = list(dict.fromkeys(schema.noun(table).plural for table in tables))
    there_is = f" Tenho informações sobre {listed(held[:MAX_TABLES_SAID])}." if held else ""
    return f"Não encontrei dados sobre {' nem '.join(things[:2])} no banco.{there_is}"


def asks_for_a_forecast(evidence: Evidence, schema: Schema, today: date) -> bool:
    """What is due or booked for a future day is a record, and no forecast."""
    words, path = [token.word for token in evidence.tokens], evidence.best
    likely = (meaning for edge in evidence.edges if edge.cost < costs.LIKELY for meaning in edge.meanings)
    dates = [meaning.column for meaning in likely if isinstance(meaning, ColumnRef)]
    if any(column.is_date and schema.concepts(column) & KINDS["scheduled"] for column in dates):
        return False
    latest = [str(c.profile.highest or "") for table in path.tables for c in schema.default_dates(table)]
    if any(day[:10] > today.isoformat() for day in latest) and not _FORECASTS.occurs_in(words):
        return False
    is_ahead = any(period.start and period.start > today for _, period in path.of(Period))
    dated = {evidence.tokens[mention.start].clause for mention, _ in path.of(Period)}
    looks_ahead = any(
        token.word in _FUTURE and token.clause in dated and any(w.endswith("r") for w in words[n + 1 : n + 3])
        for n, token in enumerate(evidence.tokens)
    )
    return _FORECASTS.occurs_in(words) or looks_ahead or (is_ahead and "previsao" in words)


def unknown_names(evidence: Evidence) -> Iterator[NameSpan]:
    """Runs of words that are written or introduced as a name, and match no stored one."""
    tokens, mentions = evidence.tokens, evidence.best.mentions
    shouts = all(token.text.isupper() for token in tokens if token.text.isalpha())
    yield from _mismatched_halves(mentions)
    reached = 0
    for mention in mentions:
        if not isinstance(mention.meaning, Unknown) or mention.start < reached:
            continue
        start, reached = _extent(evidence, mention, shouts)
        title = next((ref for noun, ref in evidence.best.of(TableRef) if noun.end == start), None)
        is_written_as_name = start > 0 and not shouts and tokens[mention.start].capitalised
        opens_clause = start > 0 and tokens[start].clause != tokens[start - 1].clause
        word = tokens[mention.start].word
        follows_a_title = title and not tokens[start - 1].word.endswith("s")
        is_introduced = follows_a_title and not (is_known(word) or looks_like_verb(word))
        is_one_word = reached - start == 1
        if (is_written_as_name and not (opens_clause and is_one_word)) or (is_introduced and not is_one_word):
            yield NameSpan(start, reached, (title.table,) if title else ())


def reordered_name(evidence: Evidence, schema: Schema) -> NameSpan | None:
    """The words of a person's name in another order are another person's name."""
    mentions = [(m, ref) for m, ref in evidence.best.of(ValueRef) if schema.holds_people(ref.column)]
    for (column, values), run in groupby(mentions, key=lambda pair: (pair[1].column, pair[1].values)):
        positions = [position for mention, _ in run for position in mention.positions]
        said = [sound(evidence.tokens[position].plain) for position in positions]
        if not any(_keeps_the_order(said, str(value)) for value in values):
            return NameSpan(positions[0], positions[-1] + 1, (column.table,))
    return None


def _keeps_the_order(said: Sequence[str], name: str) -> bool:
    """Of the words that both have. A name filed as "Lima, Ana" may be said either way round."""
    for written in (name, " ".join(name.split(",")[::-1])):
        stored = [sound(word) for word in plain_words(written) if word not in word_classes.LINKING]
        remaining = iter(stored)
        if all(word in remaining for word in dict.fromkeys(said) if word in stored):
            return True
    return False


def _mismatched_halves(mentions: Sequence[Mention]) -> Iterator[NameSpan]:
    """One person's first name with another's surname is a third person."""
    for first, second in pairwise(mentions):
        match first.meaning, second.meaning:
            case ValueRef(column, values, exact=False), ValueRef(_, others, exact=False):
                if first.end == second.start and values != others:
                    yield NameSpan(first.start, second.end, (column.table,))


def _extent(evidence: Evidence, unknown: Mention, shouts: bool) -> tuple[int, int]:
    """Grows the span over its neighbours that are capitalised, unknown, or part of another name."""
    tokens = evidence.tokens
    loose = {n for mention in evidence.best.mentions if is_unsure(mention.meaning) for n in mention.positions}
    loose |= {n for n, token in enumerate(tokens) if n and token.capitalised and not shouts}
    loose |= {n for n in range(1, len(tokens)) if evidence.text[tokens[n - 1].end : tokens[n].start] == "-"}
    loose = {n for n in loose if tokens[n].clause == tokens[unknown.start].clause}
    start, end = unknown.start, unknown.end
    while start - 1 in loose:
        start -= 1
    while end in loose or (end + 1 in loose and tokens[end].word in word_classes.LINKING_IN_A_NAME):
        end += 1
    return start, end
