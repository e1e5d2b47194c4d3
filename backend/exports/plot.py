"""What a chart shows, in words and numbers, before anything is drawn."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from babel.dates import format_date
from babel.numbers import format_decimal
from pydantic import JsonValue

from backend.exports.meanings import Meaning
from backend.language.pt.units import MONEY, UNIT_BY_NAME, Unit
from backend.query.words.formats import Formats
from backend.query.words.portuguese import capitalised

MOST_SERIES = 8
LARGEST_VALUE = 1e100  # Matplotlib overflows near a float's limit.

_MAGNITUDES = ((1e12, " tri"), (1e9, " bi"), (1e6, " mi"), (1e3, " mil"), (1, ""))
_UNIT_IN_LABEL = re.compile(r"\(([^()]+)\)$")
_NOT_PRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float | None]


@dataclass(frozen=True)
class Plot:
    kind: str
    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    unit: Unit | None
    formats: Formats
    runs_in_time: bool = False  # so a label that is left out can be inferred
    days: Sequence[float] | None = None  # where each label falls on the calendar
    is_cut: bool = False  # there are more rows than these

    @property
    def numbers(self) -> list[float]:
        return [value for series in self.series for value in series.values if value is not None]

    def first(self, count: int) -> "Plot":
        if count >= len(self.labels):
            return self
        series = [replace(series, values=series.values[:count]) for series in self.series]
        return replace(self, labels=self.labels[:count], series=series, is_cut=True)

    def exact(self, value: float | None) -> str:
        return "sem valor" if value is None else self.formats.quantity(value, self.unit)

    def brief(self, value: float | None, digits: int = 3) -> str:
        """As in "R$ 1,25 mi"."""
        if value is None:
            return "–"
        rounded = float(f"{abs(value):.{digits}g}")
        size, word = next((pair for pair in _MAGNITUDES if rounded >= pair[0]), _MAGNITUDES[-1])
        text = format_decimal(round(rounded / size, 10), "#,##0.##########", locale="pt_BR") + word
        sign = "-" if value < 0 else ""
        if self.unit and self.unit == MONEY:
            return f"{sign}{self.unit.symbol} {text}".strip()
        symbol = self.unit.symbol if self.unit else ""
        return f"{sign}{text}{'' if symbol == '%' else ' '}{symbol}".rstrip()


def plot_of(reply: Mapping[str, Any], meanings: Mapping[str, Meaning]) -> Plot:
    rows, columns = reply["data"], reply["y_axis"][:MOST_SERIES]
    names = reply.get("y_labels") or [capitalised(meanings[column].caption) for column in columns]
    series = [
        Series(printable(name), [_number(row[column]) for row in rows])
        for name, column in zip(names, columns, strict=True)
    ]
    own = meanings[columns[0]].style.unit  # it tells which currency
    plot = Plot(
        kind=reply["chart_type"],
        title=printable(reply.get("title") or ""),
        labels=[each.name for each in series],
        series=[Series("", [each.values[0] for each in series])],
        unit=own if own == MONEY else _unit(reply.get("y_axis_label") or ""),
        formats=meanings[columns[0]].formats,
        is_cut=bool(reply.get("truncated")),
    )
    if reply["x_axis"] is None:
        return plot
    axis = meanings[reply["x_axis"]]
    keys = [row[reply["x_axis"]] for row in rows]
    moments = [] if axis.style.form in ("code", "year") else [_moment(key) for key in keys]
    in_order = _is_sorted([str(key).zfill(2) for key in keys if key is not None])
    days = [moment.toordinal() + moment.hour / 24 + moment.minute / 1440 for moment in moments if moment]
    return replace(
        plot,
        labels=_labels(keys, moments, axis),
        series=series,
        runs_in_time=in_order and (bool(days) or axis.style.is_time),
        days=days if len(set(days)) == len(keys) and _is_sorted(days) else None,
    )


def printable(text: str) -> str:
    return " ".join(_NOT_PRINTABLE.sub(" ", text).split())


def _number(value: JsonValue) -> float | None:
    return value if isinstance(value, int | float) and abs(value) < LARGEST_VALUE else None


def _labels(keys: Sequence[JsonValue], moments: Sequence[datetime | None], axis: Meaning) -> list[str]:
    if axis.style.form == "month_name":
        return [printable(axis.say(key))[: None if key is None else 3] for key in keys]
    are_months = axis.style.form == "month" or all(key is None or len(str(key)) == 7 for key in keys)
    if are_months and any(moments):
        return [
            _month(moment) if moment else printable(axis.say(key))
            for key, moment in zip(keys, moments, strict=True)
        ]
    return [printable(axis.say(key)) for key in keys]


def _month(moment: datetime) -> str:
    return str(format_date(moment, "MMM/yy", locale="pt_BR")).replace(".", "")


def _moment(key: JsonValue) -> datetime | None:
    if not (isinstance(key, str) and re.match(r"\d{4}-\d\d(-\d\d|$)", key)):
        return None
    try:
        return datetime.fromisoformat(f"{key}-01" if len(key) == 7 else key)
    except ValueError:
        return None


def _unit(axis_label: str) -> Unit | None:
    named = _UNIT_IN_LABEL.search(axis_label)
    return next((unit for unit in UNIT_BY_NAME.values() if named and unit.symbol == named[1]), None)


def _is_sorted(values: Sequence[Any]) -> bool:
    return list(values) == sorted(values)
