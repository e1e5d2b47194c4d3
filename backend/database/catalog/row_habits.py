"""Habits that show only across a table's columns. Its names suggest each, and its first rows prove it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from backend.database.catalog import Column, Kind, Table
from backend.database.catalog.column_storage import name_words
from backend.database.catalog.storage import Balance, Document, Habits, Outflow
from backend.language.pt.morphology import fold

DOCUMENTS = (
    "pedido|ped|venda|nota|nfe?|cupo(m|ns)|orde(m|ns)|os|fatura|compra|comanda|orcamento|documento|doc|order|invoice"
    "|atendimento|reserva|remessa|ticket|contrato|apolice"
)
_NUMBERING = re.compile(r"\b(id|n|nr|nro|no|num|numero|cod|codigo|fiscal)\b")
_OF_AN_ITEM = re.compile(r"\b(item|parcela|unit\w*|linha|produto)\b")
_BALANCE = re.compile(
    r"\b(saldos?|sld|estoques?|balances?|stock|posicao|posicoes|inventario|patrimonio|ativ[oa]s|headcount)\b"
)
_LEVEL = re.compile(r"\b(qt\w*|quantidade|unidades|valor|total)\b")
_NOT_A_LEVEL = re.compile(
    r"\b(min\w*|max\w*|entradas?|saidas?|mov\w*|unit\w*|preco|custo|id|cod\w*|ano|mes)\b"
)
_NOT_AS_OF = re.compile(r"venc|validade|cadastro|nasc|emissao|entrada")
_MONTH = re.compile(r"\d{4}-\d\d")
_TOWN = re.compile(r"\b(cidade|municipio|mun|city|localidade)\b")
_STATE = re.compile(r"\b(uf|estado|est|state)\b")
_ROWS_SEEN = 2_000
_MOST_CATEGORIES, _MOST_HOLDERS = 12, 5
_DENSE = 0.6  # the share of days that each holder has a row for


class _Sample:
    def __init__(self, table: Table, rows: Sequence[Sequence[Any]]) -> None:
        self.table, self.rows = table, rows[:_ROWS_SEEN]
        self.words = {column: name_words(column.name) for column in table.columns}
        self.numbers = [c for c in table.columns if c.is_number and not c.primary_key]
        self._places = {column: place for place, column in enumerate(table.columns)}

    def of(self, *columns: Column) -> list[tuple[Any, ...]]:
        places = [self._places[column] for column in columns]
        return [tuple(row[place] for place in places) for row in self.rows]

    def by(self, keys: Sequence[Column], *columns: Column) -> list[list[tuple[Any, ...]]]:
        groups = defaultdict(list)
        for key, values in zip(self.of(*keys), self.of(*columns), strict=True):
            groups[key].append(values)
        return list(groups.values())

    def count(self, *columns: Column) -> int:
        return len(set(self.of(*columns)))

    def named(self, pattern: re.Pattern[str]) -> list[Column]:
        return [column for column, words in self.words.items() if pattern.search(words)]


def habits_in(table: Table, rows: Sequence[Sequence[Any]]) -> Habits:
    sample = _Sample(table, rows)
    document, balance = next(_documents(sample), None), next(_balances(sample), None)
    return Habits(document, balance, tuple(_outflows(sample)), tuple(_towns(sample)))


def _documents(sample: _Sample) -> Iterator[Document]:
    """A key is named for a kind of document, or as an amount is: `carga`, beside `valor_carga`."""
    columns, words = sample.table.columns, sample.words
    totals = [c for c in sample.numbers if not (_OF_AN_ITEM.search(words[c]) or _NUMBERING.search(words[c]))]
    for key in (c for c in columns if c.kind in (Kind.TEXT, Kind.INTEGER) and not c.profile.unique):
        stem = _NUMBERING.sub("", words[key]).strip()
        is_a_document = words[key] == "numero" or re.fullmatch(DOCUMENTS, stem)
        telling = {stem, *(("tot", "total", "frete") if is_a_document else ())}
        amounts = [c for c in totals if words[c] != stem and not telling.isdisjoint(words[c].split())]
        documents = sample.count(key) if is_a_document or amounts else 0
        if not 1 < documents < len(sample.rows) or (None,) in sample.of(key):
            continue
        own = [c for c in columns if sample.count(key, c) == documents]
        items = [c for c in columns if c not in own and sample.table.primary_key != (c,)]
        amounts = [c for c in amounts if c in own and sample.count(c) > 1]
        is_alike = any(c != key and sample.count(c) > 1 for c in own) and not any(c.is_date for c in items)
        if items and (amounts or (is_a_document and is_alike)):
            parts = [(a, c) for a in amounts for c in items if c.is_number and _adds_up(sample, key, a, c)]
            yield Document(key.name, _names(own), _names(amounts), tuple((a.name, c.name) for a, c in parts))


def _adds_up(sample: _Sample, key: Column, whole: Column, part: Column) -> bool:
    groups = sample.by([key], whole, part)[:-1]  # the sample may cut the last one short
    if not all(isinstance(value, int | float) for group in groups for row in group for value in row):
        return False
    return any(group[1:] for group in groups) and all(
        math.isclose(group[0][0], sum(value for _, value in group), abs_tol=0.005) for group in groups
    )


def _balances(sample: _Sample) -> Iterator[Balance]:
    table, words = sample.table, sample.words
    is_of_levels = bool(_BALANCE.search(name_words(table.name))) and not _NOT_A_LEVEL.search(
        table.name.lower()
    )
    stated = [c for c in sample.numbers if c.format == "balance"]
    named = [c for c in sample.numbers if _BALANCE.search(words[c]) and not _NOT_A_LEVEL.search(words[c])]
    alike = [c for c in sample.numbers if is_of_levels and not _NOT_A_LEVEL.search(words[c])]
    alike = [c for c in alike if _LEVEL.search(words[c])] or [c for c in alike if not alike[1:]]
    levels = [c for c in stated or named or alike if c.format != "plain"]
    dates = (c for c in table.columns if c.is_date or _MONTH.fullmatch(str((*c.profile.values, "")[0])))
    date = next((c for c in dates if stated or not _NOT_AS_OF.search(words[c])), None) if levels else None
    if date is None or sample.count(date) < 2:
        return
    others = (c for c in table.columns if c not in (date, *levels) and c.kind in (Kind.TEXT, Kind.INTEGER))
    holders = [c for c in others if not (c.profile.unique or _LEVEL.search(words[c]))][:_MOST_HOLDERS]
    options = [holder for size in range(3) for holder in combinations(holders, size)]
    rows, days = len(sample.rows), sample.count(date)
    daily = [holder for holder in options if sample.count(*holder, date) == rows > sample.count(*holder)]
    # With no holder every table of one row a day would pass, so that needs more than density.
    dense = [h for h in daily if (h and rows >= _DENSE * days * sample.count(*h)) or is_of_levels or stated]
    key = table.primary_key[0] if len(table.primary_key) == 1 else date
    if running := [holder for holder in options[: len(holders) + 1] if _runs(sample, holder, levels[0])]:
        yield Balance(_names(levels), date.name, tuple(c.name for c in running[0]), key.name)
    elif dense or (daily and not holders):
        held = [holder for holder in dense if holder and rows >= 2 * sample.count(*holder)]
        yield Balance(_names(levels), date.name, tuple(c.name for c in (*held, *dense, ())[0]), date.name)


def _runs(sample: _Sample, holder: Sequence[Column], level: Column) -> bool:
    """As on a statement, where each row's amount moves the balance."""

    def moves(amount: Column) -> bool:
        steps = [pair for group in sample.by(holder, level, amount) for pair in pairwise(group)]
        return len(steps) > 1 and all(
            all(isinstance(value, int | float) for value in (before, after, by))
            and math.isclose(abs(after - before), abs(by), abs_tol=0.005)
            for (before, _), (after, by) in steps
        )

    return any(moves(amount) for amount in sample.numbers if amount != level and amount not in holder)


def _outflows(sample: _Sample) -> Iterator[Outflow]:
    signed = (c for c in sample.numbers if isinstance(c.profile.lowest, int | float) and c.profile.lowest < 0)
    for amount in (c for c in signed if c.format != "plain" and not _BALANCE.search(sample.words[c])):
        if isinstance(amount.profile.highest, int | float) and amount.profile.highest <= 0:
            yield Outflow(amount.name)
            continue
        for column in (c for c in sample.table.columns if 1 < len(c.profile.values) <= _MOST_CATEGORIES):
            signs = {(value, _is_negative(number)) for value, number in sample.of(column, amount) if number}
            if len(dict(signs)) == len(signs) and not column.is_number:
                yield Outflow(amount.name, column.name, frozenset(value for value, is_out in signs if is_out))


def _is_negative(number: object) -> bool:
    return "-" in str(number)[:4]  # as a number, or as text after "R$"


def _towns(sample: _Sample) -> Iterator[tuple[str, str]]:
    for town in (column for column in sample.named(_TOWN) if column.kind == Kind.TEXT):
        qualifier = _TOWN.sub("", sample.words[town]).replace("nome", "").split()
        states = sample.named(_STATE)
        alike = [
            c for c in states if _STATE.sub("", sample.words[c]).replace("sigla", "").split() == qualifier
        ]
        for state in (alike or states * (len(states) == 1))[:1]:
            pairs = {
                (fold(str(a)).strip(), fold(str(b)).strip()) for a, b in sample.of(town, state) if a and b
            }
            if len(dict(pairs)) < len(pairs):
                yield town.name, state.name


def _names(columns: Sequence[Column]) -> frozenset[str]:
    return frozenset(column.name for column in columns)
