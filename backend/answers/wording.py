"""The reply in Portuguese: one form of sentence for each shape of result."""

from collections.abc import Sequence

from backend.answers.probes import Cutoff
from backend.answers.result import MOST_DETAILS, MOST_SPOKEN, Result, Row
from backend.language.pt.units import MONEY
from backend.query.words.interpretation import measured, the_top
from backend.query.words.outline import Outline, Place, Subject, Term
from backend.query.words.portuguese import article, capitalised, is_plural, listed, sentence, the

MOST_FACTS = 8  # are said of one row
MOST_TIES_NAMED = MOST_SPOKEN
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
    if outline.is_ranking and not (result.table.truncated or result.running):
        return _ranking(result, subject)
    if outline.measures:
        return _breakdown(result)
    if result.total == 1 and not (outline.having or _only_names(result)):
        return _facts(result)
    return _listing(result, outline.items)


def _summary(result: Result, subject: Subject) -> str:
    row, terms = result.rows[0], result.outline.outputs
    if len(terms) > 1:
        return f"{_statements(result, row, result.spoken)}, {subject.the('em')}"
    term = terms[0]
    if term.counts is None:
        return _figure(result, term, subject)
    counted = subject if term.counts_rows else term.counts
    says_it_all = term.counts_rows or term.over(subject) == term.label
    scope = "" if says_it_all else f" {subject.the('entre')}"
    is_past = result.is_past and bool(subject.at(Place.WHEN))
    if row[0] == 0:
        return f"não {'houve' if is_past else 'há'} {counted.none()}{scope}"
    verb = ("foi" if row[0] == 1 else "foram") if is_past else "há"
    return f"{verb} {result.cell(row, 0)} {counted.words(many=row[0] != 1)}{scope}"


def _figure(result: Result, term: Term, subject: Subject) -> str:
    """The figure comes before the filters."""
    figure, when = result.cell(result.rows[0], 0), subject.at(Place.WHEN)
    is_a_total = (
        term.stands_alone or "total" in term.label.split() or term.label in ("faturamento", "receita")
    )
    if result.verb and is_a_total and term.style.unit == MONEY and not figure.startswith("-"):
        if term.stands_alone and subject.only(Place.WHEN) and _goes_with(result.verb, term):
            return f"{result.verb} {figure} {when or 'no total'}"
        what = " ".join(word for word in term.label.split() if word != "total")
        of_what = (
            ""
            if what == "valor"
            or (what, result.verb) == ("valor pago", "pagamos")
            or _goes_with(result.verb, term)
            else f" de {what}"
        )
        if not term.stands_alone:
            return f"{result.verb} {figure}{of_what} {subject.the('em')}"
    link = f"{_is(term, past=result.is_past)}{' de' if result.is_past and term.is_measure else ''} {figure}"
    if term.stands_alone and subject.only(Place.OWNER, Place.WHEN):
        return " ".join(filter(None, [the(term.noun), subject.at(Place.OWNER), link, when]))
    if not subject.clauses or subject.at(Place.NAME):
        comma = "," if term.over(subject).startswith(f"{term.label}, ") else ""
        return f"{_the(term, subject)}{comma} {link}"
    return f"{the(term.noun)} {link} {subject.the('em' if is_a_total or term.tie_in == 'em' else 'entre')}"


def _goes_with(verb: str, term: Term) -> bool:
    """Whether the verb says all that the figure's name would."""
    return verb in ("faturamos", "vendemos") and term.label in ("faturamento", "receita", "vendas")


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
        return f"{sort.extreme()} é {result.name(rows[0])} {outline.items.the('entre')}"
    when = subject.at(Place.WHEN) if subject.only(Place.WHEN) else ""
    named_by = head if len(result.heading) == 1 else None
    *scopes, top = the_top(outline, Subject(subject.noun) if when else subject, len(rows), named_by)
    top = f"{top} {when}".strip()
    if sort.term.counts:
        top = top.replace("com o maior número de ", "com mais ").replace(
            "com o menor número de ", "com menos "
        )
    scope = "".join(f", {words}" for words in scopes)
    if len(rows) > 1:
        return f"{top} são {result.first_entries()}{scope}"
    name, link = result.name(rows[0]), "foi" if result.is_past else "é"
    is_a_number = head.style.form == "code"  # which would be taken for the figure, if it came first
    winner = f"{top} {link} {name}" if is_a_number else f"{name} {link} {top}"
    if not result.details:
        return winner + scope
    first, *others = details = result.details[:MOST_DETAILS]
    if result.term(first) != sort.term:
        return f"{winner} ({result.pairs(rows[0], details)}){scope}"
    aside = f" ({result.pairs(rows[0], others)})" if others else ""
    return f"{winner}: {result.cell(rows[0], first)}{aside}{scope}"


def _breakdown(result: Result) -> str:
    """Of a series, the first three would say less than its highest and its lowest."""
    outline, title = result.outline, measured(result.outline)
    column = next(n for n, term in enumerate(outline.outputs) if term.aggregate)
    ended = (row for row in result.rows if row != result.running)
    values = [(value, row) for row in ended if isinstance(value := row[column], int | float)]
    is_ranked = bool(outline.order) and outline.order[0].term.aggregate and not result.running
    is_comparable = result.is_whole and len(values) > 1 and len(outline.measures) == 1 and not outline.having
    if len(result.rows) <= MOST_SPOKEN or is_ranked or not is_comparable:
        return f"{title}: {result.first_entries()}"
    ranked = [row for _, row in sorted(values, key=lambda pair: -pair[0])]
    size = f"{_how_many(result)} {outline.item.plural}"
    if ranked[0][column] == ranked[-1][column]:
        return (
            f"{title}: {result.cell(ranked[0], column)}, sem variar, em {len(ranked)} {outline.item.plural}"
        )
    highest, lowest = (_extreme(result, ranked, row, column) for row in (ranked[0], ranked[-1]))
    return f"{title}: o maior valor é {highest}, e o menor, {lowest}. São {size}"


def _extreme(result: Result, rows: Sequence[Row], row: Row, column: int) -> str:
    level = [result.name(other) for other in rows if other[column] == row[column]]
    who = listed(level) if len(level) <= MOST_TIES_NAMED else f"{len(level)} {result.outline.item.plural}"
    return f"{result.cell(row, column, (rows[0], rows[-1]))} ({who})"


def _listing(result: Result, items: Subject) -> str:
    found = f"encontrei {_how_many(result)} {items.words(many=result.total != 1)}"
    head = result.term(result.heading[0])
    is_told_otherwise = result.outline.plain and len(result.heading) == 1 and head.thing != items.noun
    link = f". {capitalised(head.label)}:" if is_told_otherwise else ":"
    return f"{found}{link} {result.first_entries()}"


def _bare_result(result: Result) -> str:
    if result.total != 1 and not (len(result.rows) == 1 and result.outline.is_ranking):
        return f"encontrei {_how_many(result)} resultados: {result.first_entries()}"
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


def _is(term: Term, *, past: bool = False) -> str:
    return (("é", "são"), ("foi", "foram"))[past][is_plural(term.noun)]
