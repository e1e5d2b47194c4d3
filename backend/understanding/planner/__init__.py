"""Evidence to proposals. One exists only where every word of a reading found its place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query.codec import Codec
from backend.query.model import Agg, InPeriod, Match, Query
from backend.query.parts import find, matches_of, measures_of, own_parts, walk
from backend.understanding import costs
from backend.understanding.amounts import Amounts
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import Evidence, Path
from backend.understanding.meanings import ColumnRef, Cue, Figure, Number, Unknown, tables_of
from backend.understanding.planner.cautions import cautions
from backend.understanding.planner.confidence import confidence, guesses_in_the_words
from backend.understanding.planner.finishing import completed
from backend.understanding.planner.follow_ups import plan_in_context
from backend.understanding.planner.inheritance import editable
from backend.understanding.planner.plausibility import require_plausible
from backend.understanding.planner.sentence import Sentence, name_of
from backend.understanding.planner.stages import read_stage
from backend.understanding.reading import Declined, Proposal
from backend.understanding.reasons import Assumption, Guess, Reason, Unplannable

_BEYOND_A_PLAN = ("change", "running", "median", "the_average", "pareto")
_BOUNDS = (Cue("above"), Cue("below"))
_PRONOUNS = (Cue("this"), Cue("these"))
_TELLING = (*_BOUNDS, *_PRONOUNS, *map(Cue, _BEYOND_A_PLAN))
_MOST_PROPOSALS = 6


@dataclass(frozen=True)
class _Draft:
    plan: Query
    sentence: Sentence
    path: Path

    @property
    def cost(self) -> float:
        return self.sentence.cost


class Planner:
    def __init__(self, schema: Schema, amounts: Amounts, codec: Codec) -> None:
        self._schema, self._amounts, self._codec = schema, amounts, codec

    def proposals(self, evidence: Evidence, memory: Memory, *, continues: bool) -> list[Proposal] | Declined:
        """The best first, then the rivals that are worth offering."""
        try:
            drafts = self._ranked_drafts(evidence, memory, continues)
        except Unplannable as failure:
            return Declined(failure.reason)
        # Where the user has chosen between two of these before, the other is out.
        if memory.agreed:
            drafts = [d for d in drafts if all(_choice(r, d) not in memory.agreed for r in drafts)] or drafts
        near = [d for d in drafts[:_MOST_PROPOSALS] if d.cost <= drafts[0].cost + costs.OFFER_MARGIN]
        return [self._proposal(draft, near, evidence, memory) for draft in near]

    def _ranked_drafts(self, evidence: Evidence, memory: Memory, continues: bool) -> list[_Draft]:
        """Raises the Unplannable of the likeliest reading, if none makes a query."""
        drafts: dict[Query, _Draft] = {}
        reasons: list[Reason] = []
        for path in evidence.near(costs.READING_MARGIN):
            # A bonus that one reading got in planning, the next may get too.
            best = min((max(draft.cost, draft.path.cost) for draft in drafts.values()), default=path.cost)
            if path.cost > best + costs.OFFER_MARGIN:
                break
            for found in self._drafts(path, evidence, memory, continues):
                if isinstance(found, Reason):
                    reasons.append(found)
                    continue
                # Plans that differ only in the further columns that they show are one reading.
                reading = replace(found.plan, shown=found.plan.shown[: None if found.plan.groups else 1])
                if reading not in drafts or found.cost < drafts[reading].cost:
                    drafts[reading] = found
            leans_in_vain = Reason.FOLLOW_UP in reasons and not editable(memory.query)
            if path is evidence.best and not drafts and leans_in_vain:
                break  # A reading that stands alone would only drop the filters that were meant.
        ranked = sorted(drafts.values(), key=lambda draft: draft.cost)
        if not ranked or ranked[0].cost > evidence.best.cost + costs.BEAM_MARGIN:
            raise Unplannable(reasons[0] if reasons else Reason.MISREADING)
        return ranked

    def _drafts(
        self, path: Path, evidence: Evidence, memory: Memory, continues: bool
    ) -> Iterator[_Draft | Reason]:
        """One for each option of the choices that planning this reading comes to."""
        if path.has(Unknown) or _evades(path, evidence):
            yield Reason.UNKNOWN_WORD if path.has(Unknown) else Reason.COMPARISON
            return
        if memory.period and any(Cue("these") in evidence.rivals(mention) for mention, _ in path.of(Period)):
            return  # "nesse ano" is the one just spoken of
        fork, forks = 0, 1
        while fork < forks:
            sentence = Sentence(path, evidence.tokens, self._schema, self._amounts, fork)
            try:
                plain, finish = read_stage(sentence, memory, evidence.today)
                plan = plan_in_context(sentence, plain, continues=continues)
                if not sentence.items:  # else the last query, as it was or changed in place
                    require_plausible(sentence, plan, path, evidence)
                    plan = completed(sentence, plan)
                yield _Draft(finish(plan), sentence, path)
            except Unplannable as failure:
                compares = path.has_cue(*_BEYOND_A_PLAN, "comparison", "duration")
                yield Reason.COMPARISON if compares else failure.reason
            fork, forks = fork + 1, sentence.forks

    def _proposal(self, draft: _Draft, near: list[_Draft], evidence: Evidence, memory: Memory) -> Proposal:
        plan, sentence = draft.plan, draft.sentence
        warnings = cautions(sentence, plan)
        found = [*sentence.assumptions, *guesses_in_the_words(draft.path, evidence, memory, self._schema)]
        for rival in (rival for rival in near if rival is not draft):
            behind = rival.cost - draft.cost
            if behind <= (costs.SURE if self._namesakes(draft, rival) else costs.TIE):
                found.append(Assumption(Guess.TIE, _difference(draft, rival)))
            elif _is_worse_named(draft.path, rival.path) or (
                behind <= costs.SURE and not _is_worse_named(rival.path, draft.path)
            ):
                is_alike = measures_of(plan) == measures_of(rival.plan)
                guess = Guess.RIVAL if is_alike else Guess.RIVAL_FIGURE
                found.append(Assumption(guess, _difference(draft, rival)))
        says_it_again = memory.was_a_slip and not draft.path.has_cue("this", "these", "which")
        if sentence.leans_on_history and memory.unanswered and not says_it_again:
            found.append(Assumption(Guess.SKIPPED_TURN, memory.unanswered))
        assumptions = tuple(dict.fromkeys(each for each in found if each.key not in memory.agreed))
        proposal = Proposal(plan, self._codec.sql(plan), confidence(assumptions), assumptions)
        return replace(proposal, warnings=warnings, is_follow_up=sentence.leans_on_history)

    def _namesakes(self, *drafts: _Draft) -> bool:
        """A client and an employee of one name are rivals even when one is a join further away."""
        one, other = ({m for m in matches_of(d.plan) if self._schema.names_people(m.column)} for d in drafts)
        return bool(one and other and one != other)


def _is_worse_named(rival: Path, path: Path) -> bool:
    """Beside a table or column called just that, a looser sense of its words is no doubt."""
    outright = (own for own in path.mentions if own.cost <= costs.AS_STORED and tables_of(own.meaning))
    return any(m.overlaps(own) and m.cost > own.cost + costs.TIE for own in outright for m in rival.mentions)


def _choice(chosen: _Draft, other: _Draft) -> str:
    return Assumption(Guess.TIE, _difference(chosen, other)).key if chosen is not other else ""


def _difference(one: _Draft, other: _Draft) -> str:
    """What tells two readings apart, in terms that hold for other questions too."""

    def marks(plan: Query) -> set[str]:
        parts = [part for inner in find(Query, plan) for part in walk(*own_parts(inner), nested=False)]
        named = {name_of(part) for part in parts if isinstance(part, Column)}
        named |= {str(part.values) for part in parts if isinstance(part, Match)}
        named |= {str(part.period) for part in parts if isinstance(part, InPeriod)}
        return named | {part.function for part in parts if isinstance(part, Agg)}

    own, others = marks(one.plan), marks(other.plan)
    return f"{sorted(own - others) or one.plan.root} > {sorted(others - own) or other.plan.root}"


def _evades(path: Path, evidence: Evidence) -> bool:
    """A difference, as "a mais" asks for, must not be got round by reading it as "a" and "mais"."""
    kept = (m for m in path.mentions if tables_of(m.meaning) or m.meaning in _TELLING)
    accounted = {position for mention in kept for position in mention.positions}
    dates = {ref.column for _, ref in path.of(ColumnRef) if ref.column.is_date}
    numbers = {edge.start for edge in evidence.edges if any(isinstance(m, Number) for m in edge.meanings)}
    is_a_duration = len(dates) > 1 and Cue("duration") in evidence.meanings and not path.has_cue("duration")
    return is_a_duration or any(
        accounted.isdisjoint(mention.positions) and not _opens_a_superlative(mention.end, evidence)
        for mention, cue in evidence.best.of(Cue)
        if cue.name in _BEYOND_A_PLAN
        or cue in _PRONOUNS
        or (cue in _BOUNDS and (mention.end in numbers or evidence.words[mention.end - 1] == "que"))
    )


def _opens_a_superlative(position: int, evidence: Evidence) -> bool:
    """As in "a mais barata"."""
    meanings = (meaning for edge in evidence.edges if edge.start == position for meaning in edge.meanings)
    return any(isinstance(meaning, Figure) for meaning in meanings)
