"""Makes a plan keep to the glossary: one figure for sales, and each metric on its date and its grain."""

from dataclasses import replace
from typing import TypeVar

from backend.database.catalog import Column
from backend.database.schema.naming import phrase_words
from backend.language.pt.concepts import concept
from backend.query.check.definitions import excludes
from backend.query.lift import filters_of, metrics_of
from backend.query.model import Agg, Bucket, Defined, Expr, InPeriod, Match, Query, Share
from backend.query.parts import columns_of, find, measures_of, own_parts, rewritten, table_of, tables_in
from backend.understanding.amounts import are_plain, says_sales
from backend.understanding.definitions import metric_date
from backend.understanding.meanings import MetricRef
from backend.understanding.planner.items import Restriction
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

Dated = TypeVar("Dated", InPeriod[Expr], Bucket)


def revenue_for(sentence: Sentence, total: Agg) -> Defined | None:
    """The glossary's, where the question only implies this amount, or calls it the value of the sales."""
    amounts, revenue = sentence.amounts, sentence.amounts.revenue
    operand, words = total.operand, [token.word for token in sentence.tokens]
    if not (revenue and total.function == "sum" and table_of(operand) in amounts.kin(revenue.table)):
        return None
    about = {each for column in columns_of(operand) for each in sentence.schema.concepts(column)}
    telling = [word for word in words if concept(word) in about - sentence.schema.concepts(table_of(operand))]
    is_of_sales = says_sales(words) and are_plain(telling)
    if not (amounts.is_an_amount(operand) and (operand in sentence.implied or is_of_sales)):
        return None
    if _asks_for_what_it_leaves_out(sentence, revenue):  # "quanto vendemos em pedidos cancelados"
        sentence.assume(Guess.MEASURE, operand)
        return None
    return revenue


def as_defined(sentence: Sentence, plan: Query) -> Query:
    """Raises Unplannable."""
    _keep_to_the_units_sold(sentence, plan)
    for defined in dict.fromkeys(find(Defined, *own_parts(plan), nested=False)):
        if _asks_for_what_it_leaves_out(sentence, defined):
            raise Unplannable(Reason.MISREADING)
        plan = _by_its_items(sentence, _on_its_date(sentence, plan, defined), defined)
    rates = {(share.measure, share.part) for share in find(Share, *plan.shown)}
    for defined in metrics_of(sentence.schema).values() if rates else ():
        if (defined.formula, defined.where) in rates:
            plan = _on_its_date(sentence, plan, defined)
    return plan


def _keep_to_the_units_sold(sentence: Sentence, plan: Query) -> None:
    """The units that were sold are those of the rows which the firm counts as sales."""
    revenue, words = sentence.amounts.revenue, [token.word for token in sentence.tokens]
    units = revenue and sentence.amounts.quantity(revenue.table)
    if not (revenue and units and measures_of(plan) == (Agg("sum", units),) and says_sales(words)):
        return
    if not _asks_for_what_it_leaves_out(sentence, revenue):
        sentence.take(*(item for item, ref in sentence.of(MetricRef) if ref.defined == revenue))
        said = [found.condition for _, found in sentence.of(Restriction)]
        sentence.append(*(Restriction(test) for test in revenue.where if test not in said))


def is_said(sentence: Sentence, defined: Defined) -> bool:
    """In this very question, and not carried over from the last."""
    words = [token.word for token in sentence.tokens]
    names = (defined.metric.name, *defined.metric.synonyms)
    is_named = any({w.concept for w in phrase_words(name)} <= {*map(concept, words)} for name in names)
    return is_named or (defined == sentence.amounts.revenue and says_sales(words))


def _asks_for_what_it_leaves_out(sentence: Sentence, defined: Defined) -> bool:
    own = (match for item, match in sentence.conditions(Match) if not (item.negated or item.is_inherited))
    return any(excludes(defined, match) for match in own)


def _on_its_date(sentence: Sentence, plan: Query, defined: Defined) -> Query:
    """Unless the user has named another."""
    if (date := metric_date(defined.metric, sentence.schema)) is None:
        return plan
    own: Column = date
    named = filters_of(sentence.schema).values()
    periods = [(item, period) for item, period in sentence.conditions(InPeriod) if period not in named]
    is_new = is_said(sentence, defined)
    carried = {period.column for item, period in periods if item.is_inherited}
    chosen = set(sentence.dates) - sentence.implied - (carried if is_new else set())

    def redated(part: Dated) -> Dated:
        return part if part.column in chosen else replace(part, column=own)

    for item, period in periods:
        item.meaning = Restriction(redated(period), item.is_inherited)
    sentence.assumptions = [each for each in sentence.assumptions if each.guess is not Guess.DATE]
    series = {key for key in plan.groups if isinstance(key, Bucket)}
    return rewritten(
        plan, lambda part: redated(part) if isinstance(part, Bucket) and part in series else part
    )


def _by_its_items(sentence: Sentence, plan: Query, defined: Defined) -> Query:
    """An order's total is never one product's. Its items' amount stands in, for the interpreter to prove."""
    keys, amounts, header = sentence.schema.keys, sentence.amounts, defined.table
    conditions = [found.condition for _, found in sentence.of(Restriction)]
    beyond = [table for table in tables_in(*own_parts(plan), *conditions) if not keys.reaches(header, table)]
    lines = [line for line in amounts.lines(header) if any(keys.reaches(line, table) for table in beyond)]
    totals = [total for total in find(Agg, defined.formula) if total.function in ("sum", "avg")]
    if not (lines and totals):
        return plan
    options = [operand for operand, _ in amounts.of(lines[0])]
    is_a_sum = totals == [defined.formula] and totals[0].function == "sum" and not totals[0].where
    may_be_whole = any(item.table == header and not sentence.is_trade(item) for item in sentence.items)
    if may_be_whole or not (is_a_sum and isinstance(totals[0].operand, Column) and len(options) == 1):
        raise Unplannable(Reason.NO_JOIN)
    by_items = replace(defined, table=lines[0], formula=Agg("sum", options[0]))
    return rewritten(plan, lambda part: by_items if part == defined else part)
