"""A Query as a question that stands alone: for a follow-up, and for the options of a question back."""

from dataclasses import replace

from backend.database.schema import Schema
from backend.query.model import Query, Rank
from backend.query.words.interpretation import measured, the_top
from backend.query.words.narrator import narrated
from backend.query.words.outline import Outline, Subject
from backend.query.words.portuguese import agreeing, article, capitalised, listed


def as_question(query: Query, schema: Schema) -> str:
    narration = narrated(query, schema)
    if query.stage:
        within = query.stage.within if isinstance(query.stage, Rank) else ()
        shown, groups = (
            tuple(key for key in keys if key not in within) for keys in (query.shown, query.groups)
        )
        plain = as_question(replace(query, shown=shown, groups=groups, stage=None), schema).removesuffix("?")
        return f"{plain}, {narration.outline.cuts[0]}?"
    outline = narration.outline
    is_plain = outline.plain and outline.subject
    words = _asking(outline, outline.subject) if is_plain and outline.subject else narration.interpretation
    return f"{capitalised(words.removesuffix('.'))}?"


def _asking(outline: Outline, subject: Subject) -> str:
    first = outline.outputs[0]
    if outline.is_ranking:
        *lead_ins, top = the_top(outline, subject, outline.limit or 1, first)
        others = [term.label for term in outline.measures if term != outline.order[0].term]
        also = f", e {listed(others)}" if others else ""
        question = f"{'qual' if outline.limit == 1 else 'quais'} {top}{also}"
        return ", ".join([*lead_ins, question])
    if outline.is_summary and len(outline.outputs) == 1 and first.counts_rows:
        return f"{agreeing('quanto', subject.noun, many=True)} {subject.words()}"
    if outline.measures and not outline.having:
        return f"qual {article(outline.measures[0].noun)} {measured(outline)}"
    grouped = {group.thing for group in outline.groups}
    asked = [t.label for t in outline.outputs if not (t.aggregate or t.thing in grouped | {outline.item})]
    return f"{listed(asked)} {outline.items.the('de')}" if asked else f"quais {outline.items.words()}"
