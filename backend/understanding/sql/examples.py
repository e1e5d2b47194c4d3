"""Worked examples for a model that writes SQL, made from the schema when nobody gave any."""

from collections.abc import Iterator, Sequence

from backend.database.catalog import Example
from backend.database.schema import Schema
from backend.language.pt.concepts import concepts
from backend.language.pt.tokens import plain_words
from backend.understanding.conversation.phrasing import as_question
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.plan import Aggregate, Count, Order, Plan, Unplannable
from backend.understanding.sql.compiler import compile_plan


def most_alike(question: str, examples: Sequence[Example]) -> list[Example]:
    """Those that share words of substance with the question, the most alike first."""
    asked = _substance(question)
    scores = {
        example: len(asked & (own := _substance(example.question))) / len(asked | own or {""})
        for example in examples
    }
    return sorted(
        (example for example in scores if scores[example] > 0), key=lambda example: -scores[example]
    )


def generated(tables: Sequence[str], schema: Schema) -> Iterator[Example]:
    """A ranking over a join first: it shows the keys, which small models get wrong."""
    for plan in (*_rankings(tables, schema), *_totals(tables, schema)):
        try:
            yield Example(as_question(plan, schema), compile_plan(plan, schema, breaks_ties=False))
        except Unplannable:
            continue


def _substance(question: str) -> frozenset[str]:
    return concepts(word for word in plain_words(question) if word not in FUNCTION_WORDS)


def _rankings(tables: Sequence[str], schema: Schema) -> list[Plan]:
    relations = (relation for table in tables for relation in schema.keys.parents(table))
    plans = [
        Plan(
            r.child,
            (name,),
            (Count(r.child),),
            order=Order(Count(r.child), True),
            limit=1,
            subject=r.parent,
            via=(r,),
        )
        for r in relations
        if (name := schema.name_column(r.parent))
    ]
    return plans[:1]


def _totals(tables: Sequence[str], schema: Schema) -> Iterator[Plan]:
    for table in tables[:2]:
        yield Plan(table, measures=(Count(table),))
        for column in [column for column in schema.catalog[table].columns if schema.is_quantity(column)][:1]:
            yield Plan(table, measures=(Aggregate("avg", column),))
