"""Finds the figure that a "por que" is about: the one that it names, or else the last one answered."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from backend.analysis.asking import How, Why, analysis_asked
from backend.analysis.desk import NoAnalysis
from backend.analysis.figures import figure_in
from backend.analysis.telling import the_figure
from backend.chains.turn import Turn
from backend.knowledge.terms import terms
from backend.language.pt.morphology import fold
from backend.language.pt.periods import DAY, Period
from backend.query import model as q
from backend.query.edit import redated
from backend.query.parts import find, measures_of
from backend.query.words.portuguese import listed
from backend.understanding.amounts import says_sales
from backend.understanding.meanings import ColumnRef, Figure, MetricRef, TableRef
from backend.understanding.reading import Declined, Proposal, Reading
from backend.understanding.reasons import Reason

OF_THE_FIGURE = "? (sobre: "
_ARTICLE = re.compile(r"^(d?[ao]s?|n[ao]s?) ", re.IGNORECASE)
WHICH_FIGURE = "De qual número você fala? Diga o que mudou e quando, ou peça o número primeiro."


def what_is_asked(turn: Turn) -> Why | How | None:
    """Blocks. Of an option that was picked, only the words before the figure's name count."""
    evidence = turn.reading.evidence
    if OF_THE_FIGURE in evidence.text:
        evidence = turn.grounds.read(turn.request, evidence.text.partition(OF_THE_FIGURE)[0], {}).evidence
    return analysis_asked(evidence, turn.request.today)


def subject_of(turn: Turn, why: Why) -> Reading | None:
    """Blocks. The whole question, with the figure's query or a question back. None if there is no figure."""
    reading, memory = turn.reading, turn.reading.memory
    if isinstance(reading.verdict, Proposal) and reading.verdict.is_confirmed:
        return reading
    follows_a_figure = memory.query and not (turn.request.memory.topic or turn.request.memory.had_no_answer)
    may_follow = follows_a_figure and not why.subject and _shows_a_change(memory.query or q.Query())
    if why.is_loose and (
        reading.reason is Reason.DEFINITION or not (why.period or why.against or may_follow)
    ):
        return None
    if why.subject:
        return None if is_explained_by_a_text(turn, why) else _named(turn, why)
    if follows_a_figure and memory.query:
        return _following(turn, memory.query)
    if turn.request.memory.topic or turn.has_a_capable_model:
        return None
    return replace(reading, verdict=Declined(Reason.FOLLOW_UP, WHICH_FIGURE))


def is_explained_by_a_text(turn: Turn, asked: Why | How | None) -> bool:
    """A text that holds every word of "por que o frete aumentou?" gives the reason, which no table does."""
    if not (isinstance(asked, Why) and asked.subject) or asked.period:
        return False
    is_in_the_context = set(terms(turn.request.text)) <= set(terms(turn.request.custom_context))
    return is_in_the_context or any(passage.coverage == 1 for passage in turn.passages)


def _shows_a_change(query: q.Query) -> bool:
    """After a ranking, or a total of all time, a bare "por quê?" asks something else."""
    is_dated = any(find(q.InPeriod, *query.filters)) or any(find(q.Bucket, *query.groups))
    return isinstance(query.stage, q.Versus) or (is_dated and not query.limit)


def _following(turn: Turn, query: q.Query) -> Reading:
    """It is read together with the question that it follows, whose words the data's habits go by."""
    earlier = turn.grounds.read(turn.request, turn.reading.memory.question, {})
    is_another_why = isinstance(analysis_asked(earlier.evidence, turn.request.today), Why)
    before = earlier.question.rpartition(OF_THE_FIGURE)[2].rstrip(")") if is_another_why else earlier.question
    question = _together(turn.reading.question, before)
    return replace(turn.reading, question=question, evidence=earlier.evidence, verdict=Proposal(query, ""))


def _named(turn: Turn, why: Why) -> Reading | None:
    """The planner reads the words that are left. They are lent a period, so that it picks the date too."""
    dated = f"{why.subject} em {turn.request.today.year}"
    reading = _read(turn, dated)
    best = reading.evidence.best
    if not any(map(best.has, (TableRef, MetricRef, Figure, ColumnRef))):
        return _narrowing(turn, why.subject)
    # By themselves "as vendas" and "os pedidos" ask for a list.
    things, is_of_sales = _ARTICLE.sub("", dated), says_sales(reading.evidence.words)
    wordings = [f"{'valor total de' if is_of_sales or best.has(ColumnRef) else 'quantos'} {things}"]
    wordings += (
        [f"quanto vendemos {things.partition(' ')[2]}"] if says_sales([fold(things).split()[0]]) else []
    )
    readings = chain([reading], (_read(turn, wording) for wording in wordings))
    found = next((each for each in readings if (plan := _likeliest(each)) and measures_of(plan.query)), None)
    if found is None:
        return None
    if isinstance(found.verdict, Declined):
        return _unsure(turn, found, found.verdict, partial(_in_context, turn=turn))
    verdict = Proposal(_in_context(found.verdict.query, turn), "")
    return replace(found, question=turn.reading.question, verdict=verdict)


def _narrowing(turn: Turn, words: str) -> Reading | None:
    """ "Por que caiu em Recife?" is about what "e em Recife?" would answer."""
    sequel = _read(turn, f"e {words}?")
    plan, question = _likeliest(sequel), turn.reading.question
    if not (plan and plan.is_follow_up):
        return None
    if isinstance(sequel.verdict, Proposal):
        return replace(sequel, question=_together(question, sequel.question))
    return _unsure(turn, sequel, sequel.verdict, lambda query: query)


def _read(turn: Turn, words: str) -> Reading:
    return turn.grounds.read(turn.request, words, turn.request.memory.understanding)


def _likeliest(reading: Reading) -> Proposal | None:
    return reading.verdict if isinstance(reading.verdict, Proposal) else next(iter(reading.proposals), None)


def _in_context(query: q.Query, turn: Turn) -> q.Query:
    """With the conversation's period for the lent one. To name the last figure again is to mean it."""
    memory, last = turn.reading.memory, turn.reading.memory.query
    own = {test for test in query.filters if not isinstance(test, q.InPeriod)}
    if last and measures_of(query)[:1] == measures_of(last)[:1] and own <= set(last.filters):
        return last
    return redated(query, memory.period or Period(None, turn.request.today + DAY)) or query


def _unsure(
    turn: Turn, reading: Reading, verdict: Declined, meant: Callable[[q.Query], q.Query]
) -> Reading | None:
    """A capable model takes it. Otherwise each option asks the same question again, of one reading."""
    if turn.has_a_capable_model and verdict.reason is not Reason.NAMESAKES:
        return None
    schema, question, choices = turn.grounds.interpreter.schema, turn.reading.question, []
    for choice in verdict.choices:
        with suppress(NoAnalysis):
            query = meant(choice.query or q.Query())
            name = the_figure(figure_in(query, schema)[0])
            choices.append(replace(choice, question=_together(question, name), label=name, query=query))
    names = listed((f"d{choice.label}" for choice in choices), "ou")
    asking = Declined(verdict.reason, f"Você fala {names}?" if choices else WHICH_FIGURE, tuple(choices))
    return replace(reading, question=question, verdict=asking)


def _together(why: str, figure: str) -> str:
    return f"{why.rstrip('?!. ')}{OF_THE_FIGURE}{figure[:1].lower()}{figure[1:].rstrip('?')})"
