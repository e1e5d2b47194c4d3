"""Evidence to plans. A plan exists only where every word of a reading found its place."""

from collections.abc import Iterator
from dataclasses import dataclass

from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import Cue, Evidence, Figure, Number, Path, Unknown, tables_of
from backend.understanding.plan import Match, Plan, Unplannable, flattened
from backend.understanding.planner.cautions import cautions, require_plausible
from backend.understanding.planner.follow_ups import plan_in_context
from backend.understanding.planner.sentence import Sentence
from backend.understanding.schema import Schema
from backend.understanding.schema.amounts import Amounts
from backend.understanding.sql.compiler import compile_plan

# How much dearer than the cheapest reading of the words a plan's reading may be.
REACH, PLAN_REACH = 0.75, 1.5
TIE, NAMESAKE_TIE = 0.035, 0.2
_BEST_BONUS = 0.8
_UNSPLITTABLE = ("change", "running", "median", "above", "below")


@dataclass(frozen=True)
class Candidate:
    plan: Plan
    sql: str
    cost: float
    warnings: tuple[str, ...]
    leans_on_history: bool


class Planner:
    def __init__(self, schema: Schema, amounts: Amounts) -> None:
        self._schema = schema
        self._amounts = amounts

    def plans(self, evidence: Evidence, memory: Memory, *, continues: bool) -> list[Candidate]:
        """The best plan, followed by any that are too close to it to pass over."""
        drafts: dict[Plan, Sentence] = {}
        for path in evidence.paths:
            cheapest = min((sentence.cost for sentence in drafts.values()), default=path.cost)
            if path.cost > min(evidence.best.cost + REACH, cheapest + _BEST_BONUS):
                break
            if _evades(path, evidence):
                continue
            for plan, sentence in self._drafts(path, evidence, memory, continues):
                if plan not in drafts or sentence.cost < drafts[plan].cost:
                    drafts[plan] = sentence
        ranked = sorted(drafts.items(), key=lambda draft: draft[1].cost)
        if not ranked or ranked[0][1].cost > evidence.best.cost + PLAN_REACH:
            return []
        close = [draft for draft in ranked if self._rivals(ranked[0], draft)]
        try:
            found = [
                Candidate(p, compile_plan(p, self._schema), s.cost, cautions(s, p), s.leans_on_history)
                for p, s in close
            ]
        except Unplannable:
            return []
        return list({candidate.sql: candidate for candidate in reversed(found)}.values())[::-1]

    def _drafts(
        self, path: Path, evidence: Evidence, memory: Memory, continues: bool
    ) -> Iterator[tuple[Plan, Sentence]]:
        fork, forks = 0, int(not any(path.of(Unknown)))
        while fork < forks:
            sentence = Sentence(path, evidence.tokens, self._schema, self._amounts, fork)
            try:
                plan = plan_in_context(sentence, memory, continues=continues)
                require_plausible(sentence, plan, path, evidence)
                yield plan, sentence
            except Unplannable:
                pass
            fork, forks = fork + 1, sentence.forks

    def _rivals(self, best: tuple[Plan, Sentence], other: tuple[Plan, Sentence]) -> bool:
        """A client and an employee of one name are rivals even when one is a join further away."""
        names, other_names = self._people_named(best[0]), self._people_named(other[0])
        are_namesakes = names and other_names and names != other_names
        return other[1].cost <= best[1].cost + (NAMESAKE_TIE if are_namesakes else TIE)

    def _people_named(self, plan: Plan) -> set[Match]:
        matches = (found for found in flattened(plan.filters) if isinstance(found, Match))
        return {
            m for m in matches if self._schema.is_people(m.column.table) and self._schema.names_rows(m.column)
        }


def _evades(path: Path, evidence: Evidence) -> bool:
    """ "A mais" asks for a difference, and must not be got round by reading it as "a" and "mais"."""
    kept = (m for m in path.mentions if tables_of(m.meaning) or (m.meaning in (Cue("above"), Cue("below"))))
    named = {n for m in kept for n in range(m.start, m.end)}
    bounds = {m.start for m, _ in path.of(Number)}
    beyond = (
        m
        for m, cue in evidence.best.of(Cue)
        if cue.name in _UNSPLITTABLE[:3] or (cue.name in _UNSPLITTABLE and m.end in bounds)
    )
    return any(
        not named & {*range(m.start, m.end)} and not _opens_a_superlative(m.end, evidence) for m in beyond
    )


def _opens_a_superlative(position: int, evidence: Evidence) -> bool:
    """ "Qual é a mais cara"."""
    return any(
        edge.start == position and isinstance(m, Figure) for edge in evidence.edges for m in edge.meanings
    )
