"""A table with a column for each period cannot be asked about "2020", so it gets a view of them as rows."""

import re
from collections.abc import Collection, Sequence

from backend.language.pt.concepts import concept
from backend.spreadsheets.dates import MONTH_NAMES
from backend.spreadsheets.naming import allowed, slug, unique
from backend.spreadsheets.periods import Period, grain_of, measure_in, split_period
from backend.spreadsheets.scales import without_scale
from backend.spreadsheets.table import Column, Table, Type, View

MIN_PERIODS = 2
_CODE = re.compile(r"(cod|codigo|co|cd|id|ano|matricula)(_|$)")


def period_view(table: Table) -> View | None:
    amounts = [c for c in table.columns if c.type in (Type.INTEGER, Type.DECIMAL) or not any(c.values)]
    dated = {column.name: split for column in amounts if (split := split_period(column.heading))}
    periods = _harmonised([period for period, _ in dated.values()], table.titles)
    grain = grain_of(periods)
    if len(set(periods)) < MIN_PERIODS or not grain:
        return None
    keys = [column.name for column in table.columns if column.name not in dated and _is_key(column)]
    units = {column.name: column.unit for column in amounts}
    measures: dict[str, dict[Period, str]] = {}
    for (name, (_, rest)), period in zip(dated.items(), periods, strict=True):
        measures.setdefault(_measure_name(table, rest, units[name]), {})[period] = name
    if sum(map(len, measures.values())) < len(dated):
        return None  # Two columns claim the same period.
    period_name, *names = unique([grain, *measures], taken=keys)
    named = dict(zip(names, measures.values(), strict=True))
    name = _view_name(table, [*keys, period_name, *names])
    return View(name, keys, period_name, list(dict.fromkeys(periods)), named)


def _measure_name(table: Table, rest: Sequence[str], unit: str) -> str:
    name = slug(" ".join([without_scale(measure_in(table.titles) or ""), *rest])) or "valor"
    return f"{name}_{unit}" if unit and unit not in name.split("_") else name


def _view_name(table: Table, columns: list[str]) -> str:
    """Without its columns' words, or the planner takes "estado" for a row of the view and not for a state."""
    taken = {concept(word) for column in columns for word in column.split("_")}
    return allowed(
        "_".join([*(w for w in table.name.split("_") if concept(w) not in taken and w != "por"), "serie"])
    )


def _is_key(column: Column) -> bool:
    """Any other figure, a row's total above all, would be repeated for each period."""
    return column.type not in (Type.INTEGER, Type.DECIMAL) or bool(_CODE.match(column.name))


def _harmonised(periods: Sequence[Period], titles: Collection[str]) -> list[Period]:
    """First days of months are months, and months take the year of the title."""
    if all(re.fullmatch(r"\d{4}-\d\d-01", str(period)) for period in periods):
        return [str(period).removesuffix("-01") for period in periods]
    years = set(re.findall(r"\b(?:19|20)\d\d\b", " ".join(t for t in titles if not re.search(r"\d/\d", t))))
    months = [MONTH_NAMES.index(str(period)) + 1 for period in periods if period in MONTH_NAMES]
    if len(years) == 1 and len(months) == len(periods) and months[0] == min(months):
        return [f"{min(years)}-{month:02}" for month in months]
    return list(periods)
