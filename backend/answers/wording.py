"""The reply in Portuguese: one form of sentence for each shape of result."""

from collections.abc import Sequence

from backend.answers.probes import Cutoff
from backend.answers.result import MOST_DETAILS, Result, Row
from backend.query.words.interpretation import measured, the_top
from backend.query.words.outline import Outline, Subject, Term
from backend.query.words.portuguese import article, capitalised, is_plural, listed, sentence, the

LONGEST_LIST = 10  # is read out whole
SAMPLE = 5  # is read from a longer one
MOST_FACTS = 8  # are said of one row
MOST_TIES_NAMED = 4
NO_CHART = "Este resultado não tem a forma de um gráfico."


def reply(result: Result, method: str) -> str:
    """`method` is said with a result that no one sentence can explain."""
    outline = result.outline
    if not (outline.plain and outline.subject):
        return f"{sentence(_bare_result(result))} {method}"
    return " ".join(map(sentence, (_plain_result(result, outline.subject), *outline.caveats)))


def nothing(outline: Outline, method: str, matched: int | None) -> str:
    """`matched` tells no row at all from one whose values are all missing."""
    subject = outline.subject
    if not (outline.plain and subject):
        return f"Não encontrei nenhum resultado. {method}"
    if outline.is_summary:
        return sentence(f"não encontrei dados para calcular {_the(outline.measures[0], subject)}")
    labels = listed((term.label for term in outline.outputs[:MOST_FACTS]), "nem")
    if matched == 0:
        return sentence(f"não encontrei {(outline.items if outline.having else subject).none()}")
    if matched == 1:
        return sentence(f"não há registro de {labels} para {outline.items.the(many=False)}")
    if matched:
        return sentence(f"o resultado veio em branco ao buscar {labels} {outline.items.the('de')}")
    return sentence(f"não encontrei {labels} de {outline.items.words()}")


def left_out(result: Result) -> str:
    if result.total is not None:
        return f"A tabela mostra só parte dos {result.formats.quantity(result.total)} resultados."
    if result.table.truncated:
        return "Há mais resultados do que a tabela mostra."
    return "Pode haver mais resultados do que a tabela mostra."


def cutoff_warnings(result: Result, cutoff: Cutoff | None) -> list[str]:
    if cutoff is None:
        return ["Não consegui verificar se há empate."]
    warnings = []
    if cutoff.led_by_blank:
        warnings.append(f"Atenção: o primeiro resultado está sem {result.outline.order[0].term.label}.")
    if cutoff.tied:
        who = f"{'pelo menos mais' if cutoff.maybe_more else 'mais'} {cutoff.tied}"
        if 0 < len(cutoff.rows) <= MOST_TIES_NAMED:
            who = listed(map(result.name, cutoff.rows))
        where = "" if len(result.rows) == 1 else " na última posição"
        verb = "tem" if cutoff.tied == 1 else "têm"
        if not cutoff.rows or any(result.name(row) != result.name(result.rows[-1]) for row in cutoff.rows):
            warnings.append(f"Há empate{where}: {who} {verb} o mesmo resultado.")
        elif result.heading != result.spoken or result.term(result.heading[0]).identifies:
            warnings.append(f"Há empate{where}: mais {cutoff.tied} {verb} o mesmo resultado.")
    return warnings


def _plain_result(result: Result, subject: Subject) -> str:
    outline = result.outline
    if outline.is_summary:
        return _summary(result, subject)
    if outline.is_ranking and not result.table.truncated:
        return _ranking(result, subject)
    if outline.measures:
        return _breakdown(result)
    if result.total == 1 and not (outline.having or _only_names(result)):
        return _facts(result)
    return _listing(result, outline.items)


def _summary(result: Result, subject: Subject) -> str:
    row, terms = result.rows[0], result.outline.outputs
    if len(terms) > 1:
        return f"{subject.the('em')}, {_statements(result, row, result.spoken)}"
    term = terms[0]
    if term.counts is None:
        comma = "," if term.over(subject).startswith(f"{term.label}, ") else ""
        return f"{_the(term, subject)}{comma} {_is(term)} {result.cell(row, 0)}"
    counted = subject if term.counts_rows else term.counts
    says_it_all = term.counts_rows or term.over(subject) == term.label
    opening = "" if says_it_all else f"{subject.the('entre')}, "
    if row[0] == 0:
        return f"{opening}não há {counted.none()}"
    return f"{opening}há {result.cell(row, 0)} {counted.words(many=row[0] != 1)}"


def _facts(result: Result) -> str:
    row, columns, items = result.rows[0], result.spoken, result.outline.items
    if len(columns) == 1:
        term = result.term(columns[0])
        if result.outline.groups:
            return f"{items.the(many=False)} {_is(term)} {result.cell(row, columns[0])}"
        return f"{the(term.noun)} {items.the('de', many=False)} {_is(term)} {result.cell(row, columns[0])}"
    more = ". O restante está na tabela" if len(columns) > MOST_FACTS else ""
    return f"{items.words(many=False)} — {result.pairs(row, columns[:MOST_FACTS])}{more}"


def _ranking(result: Result, subject: Subject) -> str:
    outline, rows = result.outline, result.rows
    sort, head = outline.order[0], result.term(result.heading[0])
    if head == sort.term and len(result.spoken) == len(rows) == 1:
        return f"{sort.extreme()} {outline.items.the('entre')} é {result.name(rows[0])}"
    named_by = head if len(result.heading) == 1 else None
    opening = ", ".join(the_top(outline, subject, len(rows), named_by))
    if len(rows) > LONGEST_LIST:
        return f"{opening} estão na tabela. A lista começa com {result.entries(rows[:SAMPLE])}"
    if len(rows) == 1 and result.details and result.term(result.details[0]) == sort.term:
        score, *others = result.details[:MOST_DETAILS]
        link = ", com" if sort.term.is_measure else ", em" if sort.term.style.is_time else ":"
        aside = f" ({result.pairs(rows[0], others)})" if others else ""
        return f"{opening} é {result.name(rows[0])}{link} {result.cell(rows[0], score)}{aside}"
    return f"{opening} {'são' if len(rows) > 1 else 'é'} {result.entries(rows)}"


def _breakdown(result: Result) -> str:
    rows, title = result.rows, measured(result.outline)
    if len(rows) <= LONGEST_LIST and result.is_whole:
        return f"{title}: {result.entries(rows)}"
    size = f"são {_how_many(result)} {result.outline.item.plural}"
    column = next(n for n, term in enumerate(result.outline.outputs) if term.aggregate)
    values = [(value, row) for row in rows if isinstance(value := row[column], int | float)]
    if result.outline.having or not (result.is_whole and values and len(result.outline.measures) == 1):
        return f"{title}: {size}. A lista começa com {result.entries(rows[:SAMPLE])}"
    ranked = [row for _, row in sorted(values, key=lambda pair: -pair[0])]
    if ranked[0][column] == ranked[-1][column]:
        return f"{title}: {size}, e o valor não varia: {result.cell(ranked[0], column)}"
    highest, lowest = (_extreme(result, ranked, row, column) for row in (ranked[0], ranked[-1]))
    return f"{title}: {size}. O maior valor é {highest}, e o menor é {lowest}"


def _extreme(result: Result, rows: Sequence[Row], row: Row, column: int) -> str:
    level = [result.name(other) for other in rows if other[column] == row[column]]
    who = listed(level) if len(level) <= MOST_TIES_NAMED else f"{len(level)} {result.outline.item.plural}"
    return f"{result.cell(row, column)} ({who})"


def _listing(result: Result, items: Subject) -> str:
    found = f"encontrei {_how_many(result)} {items.words(many=result.total != 1)}"
    head = result.term(result.heading[0])
    is_told_otherwise = result.outline.plain and len(result.heading) == 1 and head.thing != items.noun
    if len(result.rows) <= LONGEST_LIST and result.is_whole:
        link = f". {capitalised(head.label)}:" if is_told_otherwise else ":"
        return f"{found}{link} {result.entries(result.rows)}"
    order = f"Em ordem {result.outline.order[0]}, a" if result.outline.order else "A"
    of = f" de {head.noun.plural}" if is_told_otherwise else ""
    return f"{found}. {order} lista{of} começa com {result.entries(result.rows[:SAMPLE])}"


def _bare_result(result: Result) -> str:
    if result.total != 1 and not (len(result.rows) == 1 and result.outline.is_ranking):
        found = f"encontrei {_how_many(result)} resultados"
        if len(result.rows) <= LONGEST_LIST and (result.is_whole or result.outline.is_ranking):
            return f"{found if result.is_whole else 'os resultados são'}: {result.entries(result.rows)}"
        return f"{found}. A lista começa com {result.entries(result.rows[:SAMPLE])}"
    if len(result.spoken) == 1:
        return f"o resultado é {result.cell(result.rows[0], result.spoken[0])}"
    return f"resultado — {result.pairs(result.rows[0], result.spoken[:MOST_FACTS])}"


def _how_many(result: Result) -> str:
    if result.total is not None:
        return result.formats.quantity(result.total)
    hedge = "mais de" if result.table.truncated else "pelo menos"
    return f"{hedge} {result.formats.quantity(len(result.rows))}"


def _only_names(result: Result) -> bool:
    terms = [result.term(column) for column in result.spoken]
    return all(term.identifies == "name" and term.owner == result.outline.item for term in terms)


def _statements(result: Result, row: Row, columns: Sequence[int]) -> str:
    terms = ((result.term(column), result.cell(row, column)) for column in columns)
    return listed(f"{the(term.noun)} {_is(term)} {value}" for term, value in terms)


def _the(term: Term, subject: Subject) -> str:
    return f"{article(term.noun)} {term.over(subject)}"


def _is(term: Term) -> str:
    return "são" if is_plural(term.noun) else "é"
