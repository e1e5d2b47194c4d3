"""What a query computed, in plain Portuguese."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from backend.query.words.outline import Outline, Place, Subject, Term, all_of, filled
from backend.query.words.portuguese import article, listed, sentence, the

MOST_COLUMNS_NAMED = 6


def interpret(outline: Outline, steps: Sequence[Outline], *, vague: bool) -> str:
    """`steps` are the CTEs and subqueries that the query reads from, in order."""
    sentences = [f"Etapa {number}: {describe(step)}" for number, step in enumerate(steps, start=1)]
    sentences.append(f"Resultado: {describe(outline)}" if steps else describe(outline))
    terms = [term for part in (*steps, outline) for term in (*part.outputs, *(s.term for s in part.order))]
    sentences += dict.fromkeys(f"{term.label} aqui é {term.definition}" for term in terms if term.definition)
    if vague:
        sentences.append("Parte do cálculo não pôde ser descrita em detalhe")
    return " ".join(map(sentence, sentences))


def describe(outline: Outline) -> str:
    """As a noun phrase, so that it can stand inside another."""
    parts = [outline.combination or _computed(outline), *_arranged(outline)]
    return "; ".join([", ".join(parts), *outline.remarks, *outline.caveats])


def measured(outline: Outline) -> str:
    """The aggregates, with the rows that they sum up and the groups that they are split by."""
    measures, subject = outline.measures, outline.subject
    words = measures[0].over(subject)
    if len(measures) > 1:
        words = _labels(measures) + (f", {subject.the('em')}" if subject else "")
    if outline.groups:
        words += f"{',' if subject and subject.clauses else ''} por {_things(outline.groups)}"
    if outline.having:
        words += f", só para {outline.item.plural} {all_of(outline.having)}"
    return words


def the_top(outline: Outline, subject: Subject, size: int, head: Term | None) -> list[str]:
    """As in "os 5 clientes com o maior número de pedidos pagos", after whatever else narrows the field."""
    sort, item, many = outline.order[0], outline.item, size > 1
    # That the winner has a value to rank by goes without saying.
    evident = {filled(term.noun) for term in (sort.term, *outline.groups)}
    subject = replace(subject, clauses=tuple(c for c in subject.clauses if c not in evident))
    ranked = subject.also(*outline.having) if item == subject.noun else Subject(item, outline.having)
    criterion, lead_ins = sort.extreme(), []
    if item != subject.noun and sort.term.counts_rows:
        criterion = criterion.removesuffix(subject.noun.plural) + subject.words()
    elif item != subject.noun and subject.clauses:
        lead_ins.append(f"considerando {subject.the()}")
    if any(clause.place >= Place.ATTRIBUTE or clause.text.startswith("com ") for clause in ranked.clauses):
        lead_ins.append(ranked.the("entre"))
        ranked = Subject(item)
    who = f"{size} {ranked.words()}" if many else ranked.words(many=False)
    if head and head.thing != item:  # the client of the largest order
        who = f"{the(head.noun, many=many)} {article(item, 'de', many=many)} {who}"
    else:
        who = f"{article(item, many=many)} {who}"
    return [*lead_ins, f"{who} com {criterion}"]


def _computed(outline: Outline) -> str:
    if outline.subject is None:
        return f"{_labels(outline.outputs)} {all_of(outline.having)}".strip()
    grouped = {group.thing for group in outline.groups}
    others = [term for term in outline.outputs if not term.aggregate and term.thing not in grouped]
    if outline.measures:
        return measured(outline) + (f", com {_labels(others)}" if others else "")
    if outline.groups:
        once = "" if outline.having or outline.order else ", sem repetição"
        return f"{_labels(others)} {outline.items.the('de')}" if others else outline.items.words() + once
    return f"{_labels(others)} {outline.items.the('de')}"


def _arranged(outline: Outline) -> Iterator[str]:
    if outline.order:
        yield f"em ordem {', depois '.join(map(str, outline.order))}"
    yield from outline.cuts
    if outline.limit == 1 and not outline.is_summary:
        yield "só o primeiro resultado"
    elif outline.limit is not None and not outline.is_summary:
        yield f"só os {outline.limit} primeiros resultados"


def _labels(terms: Sequence[Term]) -> str:
    """Plain columns may be many, and are in the table anyway. What was computed is always named."""
    labels = list(dict.fromkeys(term.label for term in terms))
    if len(labels) > MOST_COLUMNS_NAMED and all(term.owner for term in terms):
        return "dados"
    return listed(labels) or "dados"


def _things(groups: Sequence[Term]) -> str:
    return listed(group.thing.singular for group in groups)
