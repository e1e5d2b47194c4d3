"""What kind of utterance it is: a question about data or rules, small talk, an order, a sequel."""

from typing import Literal

from backend.language.pt import word_classes
from backend.language.pt.morphology import singular
from backend.language.pt.periods import Period
from backend.language.pt.vocabulary import GRAMMAR, folded, grammar_phrases
from backend.understanding.evidence import Evidence
from backend.understanding.grounding.grammar import CORRECTIONS, FILLERS, GREETINGS, NEW_SUBJECT, ORDERS
from backend.understanding.meanings import (
    Cue,
    Figure,
    GrainRef,
    MetricRef,
    Number,
    TableRef,
    Unknown,
    ValueRef,
    tables_of,
)
from backend.understanding.reading import ChartWish, Intent

_POLICY = grammar_phrases("policy")
_ORDERS_OR_EDITS = grammar_phrases("orders_or_edits")
_MOVES = grammar_phrases("moves")
_ONLY_COURTESY = frozenset(folded(GRAMMAR["after_a_request"]))
_ENGLISH = frozenset(folded(GRAMMAR["english"]))
_SEQUELS = frozenset(folded(GRAMMAR["sequels"]))
_FIGURES = ("count", "sum", "average", "share", "most", "least", "largest", "smallest", "commonest")
_COMPUTING = (*_FIGURES, "top", "by")
_ASKING = (*_COMPUTING, "how_much", "which", "who", "when", "latest", "earliest", "chart")
_CHARTS: dict[str, ChartWish] = {"bar_chart": "bar", "line_chart": "line", "pie_chart": "pie", "chart": "any"}


def intent_of(evidence: Evidence, *, names_a_thing: bool, is_legible: bool) -> Intent:
    """Of a question that the planner has not answered. A thing is anything that firms keep records of."""
    path = evidence.best
    if not path.mentions or (_only_cues(evidence) and greets(evidence)):
        return Intent.SMALL_TALK
    if asks_about_rules(evidence):
        return Intent.RULES
    names_data = bool(path.tables) or names_a_thing
    is_specific = path.has(Period) or any(value.exact for _, value in path.of(ValueRef))
    if names_data and (path.has_cue(*_FIGURES, "top") or (path.has_cue(*_ASKING) and is_specific)):
        return Intent.DATA
    # Where the schema is in another language, most words match nothing, whatever is being asked.
    is_understood = len(list(path.of(Unknown))) <= 1 or not is_legible
    return Intent.DATA if path.tables and path.has_cue(*_ASKING) and is_understood else Intent.UNCLEAR


def asks_about_rules(evidence: Evidence) -> bool:
    """It has a word of policy, and no clear figure: "posso saber quantos...?" is still a count."""
    words, path = evidence.words, evidence.best
    named = {n for m in path.mentions if tables_of(m.meaning) for n in range(m.start, m.end)}
    has_cue = any(next(_POLICY.at(words, n), None) for n in range(len(words)) if n not in named)
    has_a_figure = path.has_cue("count", "sum", "average", "most") and path.tables and not path.has(Unknown)
    return has_cue and not (has_a_figure or path.has_cue("change"))  # "por que caiu?"


def order_in(evidence: Evidence, *, is_planned: bool, is_sequel: bool) -> Literal["firm", "likely"] | None:
    """A verb of change that opens a clause, in a sentence that asks nothing. Most also edit questions."""
    words = evidence.words
    for start in _openings(evidence):
        if word_classes.INTERROGATIVES & {*words[:start]} or _POLICY.occurs_in(words[:start]):
            return None
        has_an_object = word_classes.ARTICLES.intersection(words[start + 1 : start + 2])
        is_a_noun = words[start - 1 : start] == ["que"] and not has_an_object  # "de que marca?"
        is_imperative = not (is_planned or is_a_noun) or (has_an_object and not is_sequel)
        is_firm = next(ORDERS.at(words, start), None)
        is_order = is_firm or (is_imperative and next(_ORDERS_OR_EDITS.at(words, start), None))
        computes = evidence.best.has_cue(*_CHARTS, "count", "by", "average") and not is_firm
        asks_after = computes or word_classes.INTERROGATIVES & {*words[start:]} - {"como"}
        has_a_target = not _ONLY_COURTESY.issuperset(words[start + 1 :])  # "você tira pra mim?"
        resizes = is_sequel and words[start + 1 : -1] == ["para"]  # "aumenta pra dez"
        if is_order and has_a_target and not (asks_after or resizes):
            return "firm" if is_firm and not is_sequel else "likely"
    return "likely" if _moves_to_a_status(evidence) else None


def _moves_to_a_status(evidence: Evidence) -> bool:
    """As "passa a fatura 42 para paga" does, with a verb that elsewhere only means "tell me"."""
    words, path = evidence.words, evidence.best
    values = [mention for mention, _ in path.of(ValueRef)]
    ends_in_a_value = len(values) > 1 and values[-1].end == len(words)
    return (
        ends_in_a_value
        and not {"para", "como"}.isdisjoint(words[values[0].end : values[-1].start])
        and _MOVES.occurs_in(words[: values[0].start])
        and not path.has_cue(*_ASKING)
        and not any(words[m.start].endswith("s") for m, _ in path.of(TableRef))
    )


def greets(evidence: Evidence) -> bool:
    return GREETINGS.occurs_in(evidence.words)


def is_a_question(evidence: Evidence) -> bool:
    return "?" in evidence.text or evidence.best.has_cue(*_ASKING) or bool(evidence.best.tables)


def asks_for_a_figure(evidence: Evidence) -> bool:
    """A "conte" may as well ask for a story, and a stray "%" for nothing."""
    cues = (
        c.name for m, c in evidence.best.of(Cue) if evidence.words[m.start] not in ("conte", "conta", "%")
    )
    return any(name in _FIGURES for name in cues)


def is_vague(evidence: Evidence) -> bool:
    """It computes nothing and lists nothing: "quanto custa o envio?"."""
    path = evidence.best
    lists = any(singular(word := evidence.words[m.start]) != word for m, _ in path.of(TableRef))
    totals = any(figure.function for _, figure in path.of(Figure)) or path.has(MetricRef)
    return not (lists or totals or path.has_cue(*_COMPUTING, "latest", "earliest", "overall", "chart"))


def changes_the_subject(evidence: Evidence) -> bool:
    return NEW_SUBJECT.occurs_in(evidence.words)


def continues(evidence: Evidence) -> bool:
    """Opens as a sequel does, and announces no new subject."""
    words = evidence.words
    opening = words[: max(_openings(evidence)[:1], default=0) + 1]
    is_greeting = words[:2] == ["e", "ai"]
    is_a_sequel = bool(_SEQUELS & {*opening}) or corrects(evidence)
    return is_a_sequel and not (is_greeting or changes_the_subject(evidence))


def corrects(evidence: Evidence) -> bool:
    tokens = evidence.tokens
    says_no = len(tokens) > 1 and tokens[0].word == "nao" and tokens[0].clause != tokens[1].clause
    return says_no or CORRECTIONS.occurs_in(evidence.words[:6])


def leans_on_history(evidence: Evidence) -> bool:
    path = evidence.best
    is_fragment = not path.has_cue(*_FIGURES, "which", "who", "how_much") and len(evidence.tokens) < 6
    is_fragment = is_fragment and (bool(path.tables) or any(map(path.has, (Period, Number, GrainRef))))
    has_no_subject = path.has_cue("change", "comparison") and not path.tables
    return continues(evidence) or path.has_cue("this", "these", "instead") or is_fragment or has_no_subject


def is_english(evidence: Evidence) -> bool:
    words = evidence.words
    portuguese = sum(word in FILLERS.words - _ENGLISH - word_classes.ALSO_ENGLISH for word in words)
    return sum(word in _ENGLISH for word in words) > portuguese + (len(words) > 3)


def chart_wish(evidence: Evidence) -> ChartWish | None:
    return next((wish for cue, wish in _CHARTS.items() if evidence.best.has_cue(cue)), None)


def _only_cues(evidence: Evidence) -> bool:
    return all(isinstance(m.meaning, Cue) and m.meaning.name not in _ASKING for m in evidence.best.mentions)


def _openings(evidence: Evidence) -> list[int]:
    """Where each clause gets to the point, past its courtesies."""
    words, openings = evidence.words, []
    position, is_open = 0, True
    while position < len(words):
        is_open = is_open or evidence.tokens[position].clause != evidence.tokens[position - 1].clause
        courtesies = [end for phrases in (FILLERS, GREETINGS) for end, _ in phrases.at(words, position)]
        is_verb = next(ORDERS.at(words, position), None) or next(_ORDERS_OR_EDITS.at(words, position), None)
        follows_article = position > 0 and words[position - 1] in word_classes.BEFORE_A_NOUN
        if is_open and ((is_verb and not follows_article) or not courtesies):
            openings += [] if follows_article and is_verb else [position]
            is_open = words[position] == "e"
        position = max(courtesies, default=position + 1)
    return openings
