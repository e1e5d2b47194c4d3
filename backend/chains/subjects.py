"""Finds the figure that a "por que" is about: the one that it names, or else the last one answered."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from backend.analysis.asking import How, Why, analysis_asked
from backend.analysis.desk import NoAnalysis
from backend.analysis.figures import figure_in
from backend.analysis.telling import the_figure
from backend.chains.turn import Turn
from backend.language.pt.periods import DAY, Period
from backend.query import model as q
from backend.query.edit import redated
from backend.query.parts import measures_of
from backend.query.words.portuguese import listed
from backend.understanding.amounts import says_sales
from backend.understanding.meanings import ColumnRef, Figure, MetricRef, TableRef
from backend.understanding.reading import Declined, Proposal, Reading
from backend.understanding.reasons import Reason

OF_THE_FIGURE = "? (sobre: "
WHICH_FIGURE = "De qual número você fala? Diga o que mudou e quando, ou peça o número primeiro."


def what_is_asked(turn: Turn) -> Why | How | None:
    """Blocks. Of an option that was picked, only the words before the figure's name count."""
    evidence = turn.reading.evidence
    if OF_THE_FIGURE in evidence.text:
        evidence = turn.grounds.read(turn.request, evidence.text.partition(OF_THE_FIGURE)[0], {}).evidence
    return analysis_asked(evidence, turn.request.today)


def subject_of(turn: Turn, why: Why) -> Reading | None:
    """Blocks. The whole question, with the figure's query or a question back. None if it is about no figure."""
    reading, memory = turn.reading, turn.reading.memory
    if isinstance(reading.verdict, Proposal) and reading.verdict.is_confirmed:
        return reading
    follows_a_figure = memory.query and not (turn.request.memory.topic or turn.request.memory.had_no_answer)
    if why.is_loose and not (why.period or why.against or (follows_a_figure and not why.subject)):
        return None
    if why.subject:
        is_in_a_text = not why.period and any(passage.coverage == 1 for passage in turn.passages)
        return None if is_in_a_text or turn.request.custom_context else _named(turn, why)
    if follows_a_figure and memory.query:
        return _following(turn, memory.query)
    if turn.request.memory.topic or turn.has_a_capable_model:
        return None
    return replace(reading, verdict=Declined(Reason.FOLLOW_UP, WHICH_FIGURE))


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
    openings = ["valor total"] if best.has(ColumnRef) else ["número de"]
    openings[:0] = ["valor total"] if says_sales(reading.evidence.words) else []
    readings = chain([reading], (_read(turn, f"{opening} {dated}") for opening in openings))
    found = next((each for each in readings if (plan := _likeliest(each)) and measures_of(plan.query)), None)
    if found is None:
        return None
    verdict, question = found.verdict, turn.reading.question
    if isinstance(verdict, Proposal):
        return replace(found, question=question, verdict=Proposal(_in_context(verdict.query, turn), ""))
    is_for_a_model = turn.has_a_capable_model and verdict.reason is not Reason.NAMESAKES
    return None if is_for_a_model else replace(found, question=question, verdict=_asked_back(verdict, turn))


def _narrowing(turn: Turn, words: str) -> Reading | None:
    """ "Por que caiu em Recife?" is about what "e em Recife?" would answer."""
    sequel = _read(turn, f"e {words}?")
    if not (isinstance(sequel.verdict, Proposal) and sequel.verdict.is_follow_up):
        return None
    return replace(sequel, question=_together(turn.reading.question, sequel.question))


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


def _asked_back(verdict: Declined, turn: Turn) -> Declined:
    """Each option asks the same question again, of one reading."""
    schema, choices = turn.grounds.interpreter.schema, []
    for choice in verdict.choices:
        with suppress(NoAnalysis):
            query = _in_context(choice.query or q.Query(), turn)
            name = the_figure(figure_in(query, schema)[0])
            question = _together(turn.reading.question, name)
            choices.append(replace(choice, question=question, label=name, query=query))
    names = listed((choice.label for choice in choices), "ou")
    return Declined(verdict.reason, f"Você fala d{names}?" if choices else WHICH_FIGURE, tuple(choices))


def _together(why: str, figure: str) -> str:
    return f"{why.rstrip('?!. ')}{OF_THE_FIGURE}{figure[:1].lower()}{figure[1:].rstrip('?')})"
