"""Where the latest questions stumbled: words not understood, and readings that users had to pick."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from backend.store.store import Store
from backend.store.tables import turns, unknown_words

RECENT_TURNS = 20_000


@dataclass(frozen=True)
class Stumble:
    about: str  # the word, or the reading
    question: str  # the latest to hold it
    times: int


def unknown(store: Store, limit: int) -> list[Stumble]:
    """The most frequent first."""
    word, turn_id = unknown_words.c.word, unknown_words.c.turn_id
    counts = select(word, func.max(turn_id).label("latest"), func.count().label("times"))
    tally = counts.where(_is_recent(turn_id)).group_by(word).subquery()
    query = (
        select(tally.c.word, turns.c.question, tally.c.times)
        .join_from(tally, turns, turns.c.id == tally.c.latest)
        .order_by(tally.c.times.desc(), tally.c.latest.desc(), tally.c.word)
    )
    with store.reading() as connection:
        return [Stumble(*row) for row in connection.execute(query.limit(limit))]


def picked(store: Store, limit: int) -> list[Stumble]:
    """The most frequent first. A pick is a turn that asks one of the options of the turn before it."""
    later = turns.alias()
    next_question = (
        select(later.c.reply["standalone_question"].as_string())
        .where(later.c.owner == turns.c.owner, later.c.session_id == turns.c.session_id)
        .where(later.c.id > turns.c.id)
        .order_by(later.c.id)
        .limit(1)
    )
    query = select(next_question.scalar_subquery(), turns.c.question, turns.c.reply["options"])
    query = query.where(turns.c.status == "clarify", _is_recent(turns.c.id)).order_by(turns.c.id.desc())
    with store.reading() as connection:
        rows = connection.execute(query)
        picks = Counter((pick, asked) for pick, asked, options in rows if pick in (options or ()))
    return [Stumble(*pick, times) for pick, times in picks.most_common(limit)]


def _is_recent(turn_id: ColumnElement[int]) -> ColumnElement[bool]:
    return turn_id > select(func.max(turns.alias().c.id) - RECENT_TURNS).scalar_subquery()
