"""A first look at a whole column: what its distinct cells can be read as."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TypeVar

from backend.spreadsheets.cells import is_no_figure, number_in, words_in
from backend.spreadsheets.currencies import CODES, DOLLAR_SIGN
from backend.spreadsheets.dates import Moment, read_date, read_date_number, read_packed_date
from backend.spreadsheets.durations import HOURS, are_durations, hours_in
from backend.spreadsheets.grid import Cell, Quantity, Row
from backend.spreadsheets.layout.block import Heading
from backend.spreadsheets.notes import Notes, quote
from backend.spreadsheets.numbers import Number

T = TypeVar("T")
DOCUMENT_LENGTHS = {"cpf": 11, "cnpj": 14, "cep": 8}
_DOCUMENTS = {
    *DOCUMENT_LENGTHS, "rg", "pis", "nis", "cns", "cnh", "renavam", "telefone", "fone", "tel", "celular",
    "whatsapp", "ean", "gtin", "barras", "ncm", "cnae", "cfop", "phone", "zip",
}  # fmt: skip
_CODES = {
    "cod", "codigo", "co", "cd", "id", "code", "sku", "item", "conta", "agencia", "matricula", "numero",
    "num", "nr", "nu", "nro", "no", "n", "ref", "referencia", "versao", "classificacao", "processo",
    "protocolo", "chave", "nf",
}  # fmt: skip
_AMOUNTS = {
    "valor", "vl", "vlr", "total", "preco", "custo", "saldo", "quantidade", "qtd", "qtde", "qt", "peso",
    "receita", "despesa", "pib", "mes", "dia", "idade", "estoque",
}  # fmt: skip
_DATES = {"data", "dt", "date", "vencimento", "nascimento", "emissao", "admissao"}
_EVENTS = {
    *_DATES, "vencto", "venc", "vencrea", "baixa", "pagamento", "pagto", "entrega", "cadastro", "dia",
    "em", "at", "timestamp",
}  # fmt: skip
_NUMBERED = {"pedido", "nota", "fatura", "contrato", "lote", "documento", "order"}
_LEADING_ZERO = re.compile(r"0\d+|\+\d{10,}")
_LONG_DIGITS = re.compile(r"\d{11,}")
_WHOLE, _WHOLE_CODE = re.compile(r"-?\d+(\.0)?"), re.compile(r"\d+([.,]00?)?")
_UNIX_TIME = re.compile(r"1\d{9}(\d{3})?")
MAX_STRAY_SHARE = 0.2
SAMPLE_CELLS = 500


class Survey:
    """At most one of `numbers` and `dates` is filled, and only if that is what the column holds."""

    def __init__(
        self, name: str, heading: Heading, rows: Sequence[Row], column: int, notes: Notes, *, as_text: bool
    ) -> None:
        self.name, self.heading, self.notes, self.as_text = name, heading, notes, as_text
        self._rows = rows
        self.cells = [row.at(column) for row in rows]
        self.counts = Counter(self.cells)
        self.filled = [cell for cell in self.counts if not is_no_figure(cell)]
        self.words = words_in(" ".join(heading))
        self.dates: dict[Cell, Moment] = {}
        self.numbers: dict[Cell, Number] = {}
        if not as_text and not self.is_document:
            self.dates = self._dates()
            self.numbers = {} if self.dates else self._durations() or self._amounts()
        self.units = {number.unit for number in self.numbers.values()} - {""}

    @property
    def is_document(self) -> bool:
        """A CPF, a phone or the like. "Telefone" may also head the phone bill, which has cents."""
        sample = self.filled[:SAMPLE_CELLS]
        return any(map(_names_document, self.heading)) and not any(map(_has_cents, sample))

    def cite(self, cell: Cell) -> str:
        return f"{quote(cell)} ({self.name}, line {self._rows[self.cells.index(cell)].line})"

    def lines_of(self, cells: Collection[Cell]) -> list[int]:
        return [row.line for row, cell in zip(self._rows, self.cells, strict=True) if cell in cells]

    @property
    def is_amount(self) -> bool:
        return not _AMOUNTS.isdisjoint(self.words[:1])

    @property
    def is_date(self) -> bool:
        return not _DATES.isdisjoint(self.words[:1])

    @property
    def is_code(self) -> bool:
        return not _CODES.isdisjoint(self.words[:1] + self.words[-1:]) and not self.words[-1].endswith("s")

    @cached_property
    def has_idle_decimals(self) -> bool:
        """Whole numbers written as 1.0, as programs export a column of them that has a blank."""
        if (self.is_amount and not self.name.startswith(("quantidade", "qt"))) or "versao" in self.words:
            return False
        whole = _WHOLE_CODE if self.is_code else _WHOLE
        return all(whole.fullmatch(str(cell)) for cell in self.filled)

    def _dates(self) -> dict[Cell, Moment]:
        read_digits = read_date_number if self.is_date or self._has_dates_in_digits() else lambda _: None
        return self._most(lambda cell: read_date(str(cell)) or read_digits(str(cell)))

    def _has_dates_in_digits(self) -> bool:
        """Each is a day such as 20240131. With no hint in the header, they must not look like a series."""
        cells = [str(cell) for cell in self.filled if str(cell).strip("0")]
        names = {*self.words, *words_in(self.name)}
        is_hinted = any(word in _EVENTS or word.startswith(("dt", "data")) for word in names)
        if self.is_code or (self.is_amount and "dia" not in names):
            return False
        if is_hinted and all(_UNIX_TIME.fullmatch(cell) for cell in cells):
            return not names.isdisjoint({"em", "at", "timestamp", *_DATES})
        if not all(map(read_packed_date, cells)):
            return False
        return is_hinted or (_NUMBERED.isdisjoint(names) and len({cell[4:6] for cell in cells}) > 1)

    def _durations(self) -> dict[Cell, Number]:
        found = self._most(lambda cell: None if (h := hours_in(cell)) is None else Number(h, h, HOURS))
        return found if are_durations(found, self.words) else {}

    def _most(self, read: Callable[[Cell], T | None]) -> dict[Cell, T]:
        """What `read` makes of each cell, or nothing if it fails on half of them."""
        readings, allowed = {}, self._count(self.filled) / 2
        if not any(map(read, self.filled[:SAMPLE_CELLS])):
            return {}
        for cell in self.filled:
            if reading := read(cell):
                readings[cell] = reading
            elif (allowed := allowed - self.counts[cell]) <= 0:
                return {}
        return readings

    def _count(self, cells: Collection[Cell]) -> int:
        return sum(self.counts[cell] for cell in cells)

    def _amounts(self) -> dict[Cell, Number]:
        numbers = self._most(number_in)
        units = {number.unit for number in numbers.values()} - {""}
        if len(units) > 1 and not units <= {*CODES, DOLLAR_SIGN}:
            self.notes.warnings.append(
                f"{self.name} mixes units ({', '.join(sorted(units))}), so it is kept as text."
            )
            return {}
        return {} if numbers and not self.is_amount and self._are_codes(numbers) else numbers

    def _are_codes(self, numbers: Collection[Cell]) -> bool:
        if any(isinstance(cell, float | Quantity) for cell in numbers):
            return False
        texts = [str(cell) for cell in numbers]
        strays = [cell for cell in self.filled if cell not in numbers]
        if any(map(_LEADING_ZERO.fullmatch, texts)):
            return True
        if self.has_idle_decimals:
            texts = [re.split("[.,]", text)[0] for text in texts]
        if all(map(_LONG_DIGITS.fullmatch, texts)) and len(set(map(len, texts))) == 1:
            return True
        is_named_code = not _CODES.isdisjoint(self.words[:1]) and not self.words[-1].endswith("s")
        if not all(map(str.isdecimal, texts)):
            is_numbering = all(re.fullmatch(r"[\d.]+|\d+e\d+", text, re.I) for text in texts)
            return is_numbering and (
                is_named_code or any(re.fullmatch(r"\d+(\.\d\d?){2,}", str(s)) for s in strays)
            )
        if is_named_code or any(re.search(r"\d", str(cell)) for cell in strays):
            return bool(strays)
        return self._count(strays) > max(1, MAX_STRAY_SHARE * self._count(self.filled))


def _names_document(label: str) -> bool:
    first, *rest = words_in(label) or [""]
    return first in _DOCUMENTS or (first in _CODES and not _DOCUMENTS.isdisjoint(rest))


def _has_cents(cell: Cell) -> bool:
    return isinstance(cell, float | Quantity) or bool(re.search(r",\d\d?$|R\$", str(cell)))
