"""Evidence to plans. A plan exists only where every word of a reading found its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from backend.database.schema import Schema
from backend.understanding import costs
from backend.understanding.amounts import Amounts
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import Cue, Evidence, Figure, MetricRef, Number, Path, Unknown, tables_of
from backend.understanding.plan import Match, Plan, Unplannable
from backend.understanding.planner.cautions import cautions
from backend.understanding.planner.follow_ups import NoPlanToFollow, plan_in_context
from backend.understanding.planner.plausibility import require_plausible
from backend.understanding.planner.sentence import Sentence
from backend.understanding.sql.compiler import compile_plan

_BEYOND_A_PLAN = ("change", "running", "median")
_KEPT_QUERIES = 512
_BOUNDS = (Cue("above"), Cue("below"))


@dataclass(frozen=True)
class Candidate:
    plan: Plan
    sql: str
    warnings: tuple[str, ...]
    leans_on_history: bool


@dataclass(frozen=True)
class _Draft:
    plan: Plan
    sentence: Sentence

    @property
    def cost(self) -> float:
        return self.sentence.cost


class Planner:
    def __init__(self, schema: Schema, amounts: Amounts) -> None:
        self._schema = schema
        self._amounts = amounts
        self._sql = lru_cache(maxsize=_KEPT_QUERIES)(partial(compile_plan, schema=schema))

    def plans(self, evidence: Evidence, memory: Memory, *, continues: bool) -> list[Candidate]:
        """The best plan, followed by any that are too close to it to pass over."""
        try:
            ranked = self._ranked_drafts(evidence, memory, continues)
            if not ranked or ranked[0].cost > evidence.best.cost + costs.PLAN_MARGIN:
                return []
            found = [self._compiled(draft) for draft in ranked if self._rivals(ranked[0], draft)]
        except Unplannable:
            return []
        by_sql = {candidate.sql: candidate for candidate in reversed(found)}  # the cheapest for each query
        return list(reversed(by_sql.values()))

    def _ranked_drafts(self, evidence: Evidence, memory: Memory, continues: bool) -> list[_Draft]:
        drafts: dict[Plan, _Draft] = {}
        for path in evidence.near(costs.READING_MARGIN):
            if drafts and path.cost > min(draft.cost for draft in drafts.values()) + costs.DRAFT_MARGIN:
                break
            if path.has(Unknown) or _evades(path, evidence) or _ignores_a_metric(path, evidence):
                continue
            for draft in self._drafts(path, evidence, memory, continues):
                if draft.plan not in drafts or draft.cost < drafts[draft.plan].cost:
                    drafts[draft.plan] = draft
        return sorted(drafts.values(), key=lambda draft: draft.cost)

    def _drafts(self, path: Path, evidence: Evidence, memory: Memory, continues: bool) -> Iterator[_Draft]:
        """One for each option of the choices that planning this reading comes to."""
        fork, forks = 0, 1
        while fork < forks:
            sentence = Sentence(path, evidence.tokens, self._schema, self._amounts, fork)
            try:
                plan = plan_in_context(sentence, memory, continues=continues)
                require_plausible(sentence, plan, path, evidence)
                yield _Draft(plan, sentence)
            except Unplannable as reason:
                if isinstance(reason, NoPlanToFollow) and path is evidence.best:
                    raise  # A reading that stands alone would only drop the filters that were meant.
            fork, forks = fork + 1, sentence.forks

    def _compiled(self, draft: _Draft) -> Candidate:
        plan, sentence = draft.plan, draft.sentence
        sql = self._sql(plan)
        return Candidate(plan, sql, cautions(sentence, plan), sentence.leans_on_history)

    def _rivals(self, best: _Draft, other: _Draft) -> bool:
        """A client and an employee of one name are rivals even when one is a join further away."""
        names, other_names = self._people_named(best.plan), self._people_named(other.plan)
        are_namesakes = names and other_names and names != other_names
        return other.cost <= best.cost + (costs.NAMESAKE_TIE if are_namesakes else costs.TIE)

    def _people_named(self, plan: Plan) -> set[Match]:
        return {match for match in plan.matches if self._schema.names_people(match.column)}


def _evades(path: Path, evidence: Evidence) -> bool:
    """A difference, as "a mais" asks for, must not be got round by reading it as "a" and "mais"."""
    kept = (m for m in path.mentions if tables_of(m.meaning) or m.meaning in _BOUNDS)
    accounted = {position for mention in kept for position in mention.positions}
    numbers = {edge.start for edge in evidence.edges if any(isinstance(m, Number) for m in edge.meanings)}
    return any(
        accounted.isdisjoint(mention.positions) and not _opens_a_superlative(mention.end, evidence)
        for mention, cue in evidence.best.of(Cue)
        if cue.name in _BEYOND_A_PLAN
        or (cue in _BOUNDS and (mention.end in numbers or evidence.words[mention.end - 1] == "que"))
    )


def _ignores_a_metric(path: Path, evidence: Evidence) -> bool:
    """Where the firm's definition cannot be used, a guess at it is no substitute."""
    defined = {mention.start for mention, _ in evidence.best.of(MetricRef)}
    return any(mention.start in defined for mention, _ in path.of(Figure))


def _opens_a_superlative(position: int, evidence: Evidence) -> bool:
    """As in "a mais barata"."""
    meanings = (meaning for edge in evidence.edges if edge.start == position for meaning in edge.meanings)
    return any(isinstance(meaning, Figure) for meaning in meanings)
