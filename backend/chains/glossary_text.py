"""What the glossary tells a model, besides what the schema's text holds."""

from collections.abc import Iterator

from backend.database.catalog import Catalog
from backend.language.pt.vocabulary import NUMBERS


def describe_glossary(catalog: Catalog, hints: str, budget_chars: int) -> str:
    """All that fits; if not all does, first what the question names."""
    lines = list(_lines(catalog))
    if sum(len(line) + 1 for _, line in lines) > budget_chars:
        lines.sort(key=lambda pair: pair[0] not in hints)
    kept = []
    for _, line in lines:
        if len(line) < budget_chars:
            kept.append(line)
            budget_chars -= len(line) + 1
    return "\n".join(kept)


def _lines(catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Each with the words by which a hint would call for it."""
    if catalog.fiscal_year_start != 1:
        month = NUMBERS["english_months"][catalog.fiscal_year_start - 1].capitalize()
        yield "", f"The fiscal year (exercício) starts in {month}, and goes by the year in which it starts."
    for named in catalog.filters:
        remark = f" -- {named.description}" if named.description else ""
        line = f"FILTER {', '.join((named.name, *named.synonyms))}: {named.sql}{remark}"
        yield f"the filter {named.name}", " ".join(line.split())
    for metric in catalog.metrics:
        notes = [
            f"its periods are on {'.'.join(metric.date)}" if metric.date else "",
            "it is a percentage" if metric.format == "percent" else "",
            metric.description,
        ]
        if any(notes):
            line = f"Of the metric {metric.name}: {'; '.join(filter(None, notes))}"
            yield f"the metric {metric.name}", " ".join(line.split())
    if catalog.instructions:
        yield "", f"The firm's instructions: {catalog.instructions}"
