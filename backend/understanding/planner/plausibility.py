"""The last look at a plan: whether it can be what was meant."""

from collections import Counter
from itertools import pairwise

from backend.database.catalog import Column, Relation
from backend.language.pt import word_classes
from backend.language.pt.concepts import translations
from backend.language.pt.morphology import fold
from backend.query.habits.outflows import is_a_statement
from backend.query.model import Agg, Defined, Query
from backend.query.parts import (
    fields_of,
    find,
    flattened,
    is_count,
    matches_of,
    measures_of,
    row_tables,
    tables_in,
)
from backend.understanding import costs
from backend.understanding.evidence import Edge, Evidence, Path
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.ledgers import direction_of, is_due_date
from backend.understanding.meanings import ColumnRef, Cue, Figure, Link, TableRef, ValueRef, tables_of
from backend.understanding.planner.finishing import subqueries
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable


def require_plausible(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> None:
    """Raises Unplannable for a misreading. What is only doubtful is left to the confidence."""
    if any(veto(sentence, plan, path, evidence) for veto in _VETOES):
        raise Unplannable(Reason.MISREADING)
    named = Counter(table for mention in path.mentions for table in tables_of(mention.meaning))
    for mention, value in path.of(ValueRef):
        is_loose = not (value.exact or sentence.schema.names_rows(value.column))
        is_alone = named[value.column.table] == 1 and value.column.table in row_tables(plan)
        is_translated = mention.cost < costs.SURE and all(translations(fold(str(v))) for v in value.values)
        if is_loose and is_alone and not is_translated:
            sentence.assume(Guess.STRAY_WORD, evidence.said(mention))
        deeds = (r.column for r in evidence.rivals(mention) if isinstance(r, ColumnRef) and r.verb)
        is_a_deed = any(
            c.table == value.column.table and c.is_date and not c.profile.has_nulls for c in deeds
        )
        if is_loose and is_a_deed:  # all of them were opened once, whichever are open now
            sentence.assume(Guess.STRAY_WORD, evidence.said(mention))
    for mention, ref in path.of(ColumnRef):
        is_alone = named[ref.column.table] == 1 < len(named)
        if ref.verb and is_alone and sentence.schema.is_people(ref.column.table):
            sentence.assume(Guess.STRAY_WORD, evidence.said(mention))


def _passes_over_a_word(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """A word that is plainly a table, a count or a value of these tables must not be read as filler."""
    read = {position for m in path.mentions if not isinstance(m.meaning, Link) for position in m.positions}
    phrases = (edge.positions for edge in evidence.edges if len(edge.positions) > 1 and not edge.meanings)
    read.update(*phrases)  # "tarde" is in "boa tarde"
    filtered = {value for match in matches_of(plan) for value in match.values}
    tables = row_tables(plan).union(sentence.schema.keys.ancestors(plan.root))

    def matters(edge: Edge) -> bool:
        match edge.meanings:
            case [ValueRef(column, values, exact=True) as value]:
                is_plain = (
                    sentence.schema.is_status(column) and value in dict(evidence.best.of(ValueRef)).values()
                )
                return (is_plain or column.table in row_tables(plan)) and not filtered.issuperset(values)
            case [TableRef(table, Relation() as role)] if any(table == via.parent for via in sentence.via):
                return role not in sentence.via
            case [TableRef(table, verb=False)]:
                return table not in tables and evidence.words[edge.start] not in FUNCTION_WORDS
            case [Cue("count")]:
                return not measures_of(plan) and any(noun.start == edge.end for noun, _ in path.of(TableRef))
        return False

    return any(matters(e) for e in evidence.edges if e.cost < costs.SURE and read.isdisjoint(e.positions))


def _splits_a_pair(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """Where both words of "A e B" may be values of one column, and one is read so, the other is too."""
    for first, joint, second in zip(path.mentions, path.mentions[1:], path.mentions[2:], strict=False):
        for one, other in ((first, second), (second, first)) if joint.meaning == Cue("and") else ():
            if isinstance(one.meaning, ValueRef) and isinstance(other.meaning, TableRef):
                columns = (rival.column for rival in evidence.rivals(other) if isinstance(rival, ValueRef))
                if one.meaning.column in columns:
                    return True
    return False


def _drops_what_was_done(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """Those who "compraram" are not all the clients."""
    senses = (rival for link, _ in path.of(Link) for rival in evidence.rivals(link))
    done = [sense.table for sense in senses if isinstance(sense, TableRef) and sense.verb]
    touched = row_tables(plan).union(sentence.schema.keys.ancestors(plan.root))
    is_a_deed = any(sentence.amounts.is_event(table) or sentence.amounts.of(table) for table in done)
    return is_a_deed and touched.isdisjoint(done) and not any(map(sentence.amounts.is_event, touched))


def _has_another_owner(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """A "salário dos clientes" is not that of the employees who serve them."""
    schema, owners = sentence.schema, {m.start: ref.table for m, ref in path.of(TableRef) if not ref.verb}
    owners |= {m.start: ref.column.table for m, ref in path.of(ValueRef) if schema.is_name(ref.column)}
    for mention, ref in path.of(ColumnRef):
        start = next((n for n in range(mention.end + 1, mention.end + 3) if n in owners), None)
        if start and not ref.verb and evidence.words[start - 1] in word_classes.OF:
            table, owner = ref.column.table, owners[start]
            are_related = schema.keys.reaches(table, owner) or schema.keys.reaches(owner, table)
            rivals = (
                rival.column.table for rival in evidence.rivals(mention) if isinstance(rival, ColumnRef)
            )
            is_borrowed = ref.column.primary_key or (owner in rivals and schema.is_quantity(ref.column))
            if not are_related or (table != owner and is_borrowed):
                return True
    return False


def _describes_someone_else(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """The "vendedores ativos" are not those who sold to active clients, nor is one's phone his clients'."""
    schema, named = sentence.schema, sentence.named_tables
    columns = (match.column for match in matches_of(Query(filters=tuple(subqueries(plan)))))
    others = (c for c in columns if (plan.root if schema.names_rows(c) else c.table) not in named)
    return schema.is_people(plan.root) and any(schema.is_people(column.table) for column in others)


def _totals_the_header(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """The "faturamento de bebidas" is not that of the orders that hold some."""
    below = (found.rows.root for found in subqueries(plan) if not found.negated)
    adds_up = any(find(Agg, *plan.shown)) and (path.has(Figure) or plan.root not in sentence.named_tables)
    return adds_up and any(map(sentence.amounts.is_line, below))


def _overrides_a_metric(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """An "incluindo" may ask for just the rows that the metric's definition leaves out."""
    return path.has_cue("including") and any(defined.where for defined in find(Defined, plan))


def _shows_nobody(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """One number does not answer "quem" or "quais peças", and whose names are asked for must be shown."""
    nouns = {mention.start: ref.table for mention, ref in path.of(TableRef)}
    start = path.mentions[0].start
    opens = evidence.words[start] in ("quem", "quais") and nouns.keys() & {start, start + 1}
    named = (noun.meaning for cue, noun in pairwise(path.mentions) if cue.meaning == Cue("name"))
    hidden = [TableRef(found.rows.root) for found in subqueries(plan)]
    return bool(opens and not fields_of(plan)) or any(noun in hidden for noun in named)


def _spends_income(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """With nobody else to spend it, "quanto gastamos" is the firm's own money, and sales are not that."""
    schema, tables = sentence.schema, [plan.root, *tables_in(*fields_of(plan), *flattened(plan.filters))]
    spends = any(isinstance(meaning, Figure) and meaning.spending for meaning in evidence.meanings)
    has_a_spender = any(map(schema.is_people, tables)) or sentence.amounts.is_outgoing(plan.root)
    has_a_spender |= is_a_statement(schema.catalog[plan.root])
    names_a_cost = any(schema.is_quantity(ref.column) for _, ref in path.of(ColumnRef))
    return spends and not has_a_spender and (path.has(Figure) or not names_a_cost)


def _reads_an_unnamed_view(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    return sentence.schema.has_views and any(map(sentence.schema.is_derived, row_tables(plan) - path.tables))


def _leaves_out_a_role(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """Employees are "vendedores" on the orders that they took, and not all of them are."""
    loose = (ref.via for mention, ref in path.of(TableRef) if mention.cost >= costs.SURE)
    return any(role and role.child not in row_tables(plan) for role in loose)


def _ranks_the_contest(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """The "campeão de vendas" is a product or a seller, and no sale."""
    return any(
        cue.meaning == Cue("top")
        and noun.meaning == TableRef(sentence.subject or "")
        and evidence.words[cue.start].startswith(("campe", "lider"))
        and evidence.words[noun.start - 1] in ("de", "em")
        for cue, noun in pairwise(path.mentions)
    )


def _splits_a_person(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """A first name and the surname after it are one person's."""
    return any(
        one.end == other.start
        and first.column.table != last.column.table
        and sentence.schema.names_people(first.column)
        and sentence.schema.is_surname(last.column)
        for (one, first), (other, last) in pairwise(path.of(ValueRef))
    )


def _passes_over_where(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """An "onde" asks for a place, unless it follows one: "as cidades onde..."."""
    ends = {mention.end for mention in path.mentions if tables_of(mention.meaning)}
    in_an_aside = {n for edge in evidence.edges if edge.cost == costs.ASIDE for n in edge.positions}
    read = in_an_aside.union(ends, *(mention.positions for mention in path.mentions))
    return any(word == "onde" and place not in read for place, word in enumerate(evidence.words))


def _mixes_debts_and_credits(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """In one table of bills to pay and to receive, a figure is of one kind or the other."""
    table = sentence.schema.catalog[plan.root]
    has_bills = measures_of(plan) and any(is_due_date(column, sentence.schema) for column in table.columns)
    direction = direction_of(table, sentence.schema) if has_bills else None
    is_a_count = all(map(is_count, measures_of(plan)))
    return bool(direction and not is_a_count and direction not in find(Column, plan))


_VETOES = (
    _mixes_debts_and_credits,
    _passes_over_a_word,
    _splits_a_pair,
    _drops_what_was_done,
    _has_another_owner,
    _describes_someone_else,
    _totals_the_header,
    _overrides_a_metric,
    _shows_nobody,
    _spends_income,
    _reads_an_unnamed_view,
    _leaves_out_a_role,
    _ranks_the_contest,
    _splits_a_person,
    _passes_over_where,
)
