"""A first look at a whole column: what its distinct cells can be read as."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from backend.spreadsheets.cells import is_no_figure, number_in, words_in
from backend.spreadsheets.dates import Moment, read_date, read_date_number
from backend.spreadsheets.grid import Cell, Row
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
_LEADING_ZERO = re.compile(r"0\d+|\+\d{10,}")
_LONG_DIGITS = re.compile(r"\d{11,}")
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
            self.dates = self._most(lambda cell: self._date(str(cell)))
            self.numbers = {} if self.dates else self._amounts()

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

    def _date(self, text: str) -> Moment | None:
        return read_date(text) or (read_date_number(text) if self.is_date else None)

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
        if len(units := {number.unit for number in numbers.values()} - {""}) > 1:
            self.notes.warnings.append(
                f"{self.name} mixes units ({', '.join(sorted(units))}), so it is kept as text."
            )
            return {}
        return {} if numbers and not self.is_amount and self._are_codes(numbers) else numbers

    def _are_codes(self, numbers: Collection[Cell]) -> bool:
        if any(isinstance(cell, float) for cell in numbers):
            return False
        texts = [str(cell) for cell in numbers]
        strays = [cell for cell in self.filled if cell not in numbers]
        if any(map(_LEADING_ZERO.fullmatch, texts)):
            return True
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
    return isinstance(cell, float) or bool(re.search(r",\d\d?$|R\$", str(cell)))
