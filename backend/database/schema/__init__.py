"""The catalog as a person would describe it: what each table and column is called, and what it is for."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, TypeVar

from babel.numbers import is_currency

from backend.database.catalog import Catalog, Column, Kind, StoredValue, Table
from backend.database.catalog.column_storage import CENTS
from backend.database.catalog.storage import Form
from backend.database.schema import codes
from backend.database.schema.habits import CURRENCY_WORDS, currency_column, currency_names
from backend.database.schema.joins import KeyGraph
from backend.database.schema.labels import label_words
from backend.database.schema.names import Names
from backend.database.schema.naming import Noun, Word, noun_from_phrase, noun_of
from backend.language.pt.concepts import KINDS, concept, is_known, is_portuguese, spelled
from backend.language.pt.morphology import fold
from backend.language.pt.periods import Grain
from backend.language.pt.units import MONEY, PERCENT, UNIT_BY_NAME, YEARS, Unit, money_in

_CONSTANT = re.compile(r"[^\W\d_]+(_[^\W\d_]+)+")
_CONSTANTS_SEEN = 20
_SERIAL = re.compile(r"([A-Z]{1,4}-)\d{3,}")
_SERIALS_SEEN = 5
_YEAR_AND_MONTH = re.compile(r"(19|20)\d\d-(0\d|1[0-2])")
_SURE_MONEY = frozenset({"valor", "preco", "salario"})
_OCCUPATION = re.compile(r".{4,}(ista|olog[oa]|euta|iatra)")
_NUMBERED = frozenset({"pedido", "fatura", "contrato", "cupom", "nf", "ordem", "os", "comanda", "documento"})
_SCALES = frozenset({"mil", "milhar", "milhares", "milhao", "milhoes"})
_LEGIBLE_SHARE = 0.6
_MANY_TABLES = 50
_NAME_MODIFIERS = frozenset(
    {"codigo", "numero", "social", "completo", "full", "prenome", "primeiro", "empresa"}
)
T = TypeVar("T")


class Schema:
    def __init__(self, catalog: Catalog, base: "Schema | None" = None) -> None:
        """`base` is that of the catalog's base. What it knows of the tables that they share is reused."""
        self.catalog = catalog
        self.own_tables = [table for table in catalog.tables if not base or table.name in catalog.changed]
        self.is_large = len(catalog.tables) > _MANY_TABLES
        self.has_views = any(table.reads for table in catalog.tables)
        self.has_storage = any(column.storage for column in catalog.columns())
        self._base = base
        self.keys = KeyGraph(catalog)
        self._names: Names = Names(catalog, self.own_tables, base._names if base else None)
        self._foreign_keys = {child for relation in catalog.relations for child, _ in relation.pairs}
        # The planner asks these of the same few columns many times for each question.
        self.concepts = cache(self._concepts)
        self.meanings = cache(self._meanings)
        self.is_people = cache(self._is_people)
        self.unit = cache(self._unit)
        self.grain = cache(self._grain)
        self.name_column = cache(self._name_column)
        self.default_dates = cache(self._default_dates)
        self.flags = cache(self._flags)
        self.is_identifier = cache(self._is_identifier)
        self._found: Callable[..., list[Any]] = cache(self._found_in)

    def gather(self, find: Callable[..., Iterable[T]], *details: str) -> list[T]:
        """All that `find(schema, table, *details)` gives, table by table. No table is searched twice."""
        base, changed = self._base or self, self.catalog.changed
        owners = ((self if table.name in changed else base, table) for table in self.catalog.tables)
        return [found for owner, table in owners for found in owner._found(find, table, *details)]

    def _found_in(self, find: Callable[..., Iterable[T]], table: Table, *details: str) -> list[T]:
        return list(find(self, table, *details))

    def words(self, named: str | Column) -> tuple[Word, ...]:
        """Of a column, or of a table by its name."""
        if isinstance(named, str):
            return self._names.of_tables[named]
        words = self._names.of_columns[named]
        if named.storage and named.storage.form is Form.CENTS:  # which it no longer means
            return tuple(word for word in words if not CENTS.fullmatch(word.stored)) or (
                Word("valor", "valor"),
            )
        return words

    def qualifier(self, table: str) -> tuple[Word, ...]:
        """The last of the table's words, which are its schema's where another has a table of that name."""
        return self._names.qualifiers.get(table, ())

    def noun(self, table: str) -> Noun:
        if synonyms := self.catalog[table].synonyms:
            return noun_from_phrase(synonyms[0])
        return noun_of([word.text for word in self.words(self.catalog[table].name)], plural_head=True)

    def label(self, column: Column) -> Noun:
        if column.synonyms:
            return noun_from_phrase(column.synonyms[0])
        own, has_unit = self.concepts(column.table), bool(self.unit(column))
        return noun_of(label_words(self.words(column), own, has_unit=has_unit, is_date=column.is_date))

    def spoken_value(self, column: Column, value: StoredValue) -> str:
        value = dict(column.storage.spellings).get(str(value), value) if column.storage else value
        meanings = self.meanings(column).get(value, ())
        if value in column.meanings or len(meanings) == 1 or (meanings and currency_names(column)):
            return meanings[0]
        if answers := [answer for answer, stored in self.flags(column).items() if stored == value]:
            return "sim" if answers[0] else "não"
        # Where some values are written as constants, all of them are.
        if any(
            _CONSTANT.fullmatch(str(other)) for other in (value, *column.profile.values[:_CONSTANTS_SEEN])
        ):
            return " ".join(map(spelled, str(value).lower().split("_")))
        return str(value)

    def _flags(self, column: Column) -> Mapping[bool, StoredValue]:
        is_measure = self.concepts(column) & {"quantidade", "numero", "sexo"} or self.is_key(column)
        return {} if is_measure or column.meanings else codes.flag_values(column)

    def is_key(self, column: Column) -> bool:
        return column.primary_key or column in self._foreign_keys

    def row_key(self, table: str) -> tuple[Column, ...]:
        """What tells its rows apart: its primary key, else what other tables point to."""
        pointed_at = (tuple(parent for _, parent in key.pairs) for key in self.keys.children(table))
        return self.catalog[table].primary_key or next(pointed_at, ())

    def is_derived(self, name: str) -> bool:
        """A view of tables that are themselves on offer, and that the glossary does not single out."""
        table = self.catalog[name]
        return bool(table.reads) and all(map(self.catalog.table, table.reads)) and not table.synonyms

    def is_foreign_key(self, column: Column) -> bool:
        return column in self._foreign_keys

    def _is_identifier(self, column: Column) -> bool:
        """A number that names something, and makes no sense added up."""
        words = self.words(column)
        if self.is_key(column):
            return self.grain(column) is None
        if _is_serial(column) or (column.kind == Kind.INTEGER and fold(column.name) in _NUMBERED):
            return True
        if words[0].concept == "numero" and column.is_number and words[-1].text.endswith("s"):
            return False  # numero_filhos counts them; numero_conta names one
        return bool({words[0].concept, words[-1].concept} & KINDS["identifier"]) and not column.is_date

    def is_personal(self, column: Column) -> bool:
        """Its values belong to one row each, as documents, phones and plates do."""
        return self.is_identifier(column) or bool(self.concepts(column) & KINDS["contact"])

    def names_rows(self, column: Column) -> bool:
        if self.catalog[column.table].primary_key == (column,) or self.is_name(column):
            return True
        return column.profile.unique and self.is_personal(column)

    def names_people(self, column: Column) -> bool:
        return self.is_people(column.table) and self.names_rows(column)

    def holds_people(self, column: Column) -> bool:
        """Their names, in a table of their own or in a column of another's."""
        is_about_people = self.is_surname(column) or self.concepts(column) - {"nome"} <= KINDS["people"]
        is_a_name = self.is_people(column.table) if self.is_name(column) else is_about_people
        return column.kind == Kind.TEXT and is_a_name

    def is_name(self, column: Column) -> bool:
        """It is what the rows of its table are called by."""
        return column == self.name_column(column.table)

    def is_surname(self, column: Column) -> bool:
        about = self.concepts(column)
        return column.kind == Kind.TEXT and ("sobrenome" in about or about == {"ultimo", "nome"})

    def is_status(self, column: Column) -> bool:
        return "situacao" in self.concepts(column)

    def is_quantity(self, column: Column) -> bool:
        """A number that measures something."""
        is_code = self.is_identifier(column) or self.grain(column) or self.flags(column) or column.meanings
        return column.is_number and not is_code

    def is_additive(self, column: Column) -> bool:
        telling = self.concepts(column) & KINDS["not_additive"]
        if self.unit(column) == MONEY:
            telling -= {"taxa"}  # a fee, and not a rate
        return self.is_quantity(column) and not (telling or self.is_fraction(column))

    def is_fraction(self, column: Column) -> bool:
        """A rate, whatever its name says."""
        lowest, highest = column.profile.lowest, column.profile.highest
        return (
            column.kind == Kind.DECIMAL
            and 0 <= float(lowest or 0) <= float(highest or 0) < 1
            and bool(highest)
        )

    def _is_people(self, table: str) -> bool:
        heads = {self.head(table), *(concept(fold(phrase)) for phrase in self.catalog[table].synonyms)}
        are_people = bool(heads & KINDS["people"]) or self._describes_people(table)
        return are_people and self.name_column(table) is not None

    def _describes_people(self, table: str) -> bool:
        """An occupation that the vocabulary lacks shows in its ending, or in the columns."""
        head, columns = self.head(table), self.catalog[table].columns
        personal = KINDS["personal"].intersection(about for c in columns for about in self.concepts(c))
        is_an_occupation = not is_known(head) and bool(personal or _OCCUPATION.fullmatch(head))
        return self.is_named(table) and (is_an_occupation or "salario" in personal)

    def is_named(self, table: str) -> bool:
        """Its rows go by a name, as people and products do, and not by a number."""
        column = self.name_column(table)
        return bool(column and column.kind == Kind.TEXT and not self.is_personal(column))

    def head(self, table: str) -> str:
        return fold(self.words(table)[0].concept)

    @cached_property
    def registers(self) -> list[str]:
        """The tables whose rows go by a name, the most pointed at first."""
        return sorted(self.gather(_if_named), key=lambda table: -len(self.keys.children(table)))

    @cached_property
    def is_portuguese(self) -> bool:
        """Whether its names are plain enough for a word that matches none of them to mean missing data."""
        if self._base:
            return self._base.is_portuguese
        columns = (column for column in self.catalog.columns() if not self.is_key(column))
        named: list[Table | Column] = [*self.catalog.tables, *columns]
        names = [(n, self.words(n.name if isinstance(n, Table) else n)) for n in named]
        legible = sum(
            bool(n.synonyms) or any(is_portuguese(word.text) for word in words) for n, words in names
        )
        return legible >= _LEGIBLE_SHARE * len(names)

    def _concepts(self, named: str | Column) -> frozenset[str]:
        synonyms = self.catalog[named].synonyms if isinstance(named, str) else named.synonyms
        heads = (Word(fold(phrase.split()[0]), "") for phrase in synonyms if phrase.strip())
        return frozenset(word.concept for word in (*self.words(named), *heads))

    def _meanings(self, column: Column) -> Mapping[StoredValue, tuple[str, ...]]:
        subjects = self.concepts(column) | self._kind_of(column)
        return column.meanings or currency_names(column) or codes.decoded(column, subjects)

    def _kind_of(self, column: Column) -> frozenset[str]:
        """A bare `tipo` or `forma` column takes its subject from its table."""
        return self.concepts(column.table) if self.concepts(column) & {"tipo", "forma"} else frozenset()

    def currency(self, column: Column) -> str:
        """Of an amount, as an ISO code. Empty where it differs from row to row."""
        named = (CURRENCY_WORDS.get(word.stored) for word in self._names.of_columns[column])
        stated = column.currency if self.catalog[column.table].column(column.currency) is None else ""
        if own := stated or next(filter(None, named), None):
            return own.upper()
        held = self.currency_column(column.table)
        values = {str(value).strip().upper() for value in held.profile.values} if held else set()
        return "" if len(values) > 1 else next(filter(is_currency, values), "BRL")

    def currency_column(self, table: str) -> Column | None:
        """The table's own, or else that of the order or account which its rows belong to."""
        tables = (table, *(key.parent for key in self.keys.parents(table)))
        return next(filter(None, (currency_column(self.catalog[name]) for name in tables)), None)

    def _unit(self, column: Column) -> Unit | None:
        if not self.is_quantity(column):
            return None
        is_money = column.currency or (column.storage and column.storage.form is Form.CENTS)
        unit = MONEY if is_money else self._unit_by_name(column)
        if column.unit:
            unit = UNIT_BY_NAME.get(fold(column.unit)) or Unit(column.unit, Decimal(1), column.unit)
        return money_in(self.currency(column)) if unit == MONEY else unit

    def _unit_by_name(self, column: Column) -> Unit | None:
        concepts, words = self.concepts(column), self.words(column)
        if _SCALES.intersection(word.stored for word in words):
            return None  # Said with its unit, a figure kept in thousands would be a thousand times too small.
        if "percentual" in concepts:
            return PERCENT if float(column.profile.highest or 100) > 1 else None
        is_money = (
            concepts & _SURE_MONEY
            or any(word.stored in CURRENCY_WORDS for word in words)
            or (
                column.kind == Kind.DECIMAL
                and (
                    concepts & KINDS["money"]
                    or concepts - KINDS["monetary"] - self.concepts(column.table) == {"total"}
                )
            )
        )
        is_of_something_else = "saldo" in concepts and any(
            UNIT_BY_NAME.get(w.stored, MONEY) != MONEY for w in words
        )
        if (
            is_money
            and not is_of_something_else
            and "quantidade" not in concepts
            and not self.is_fraction(column)
        ):
            return MONEY
        if "idade" in concepts:
            return YEARS
        names = [word.stored for word in words] + [word.text for word in words]
        if "min" in names[1:] and concepts & {"duracao", "tempo"}:
            return UNIT_BY_NAME["minutos"]
        if names[1:3] == ["m", "2"]:
            return UNIT_BY_NAME["m2"]
        return next(filter(None, map(UNIT_BY_NAME.get, names)), None)

    def _grain(self, column: Column) -> Grain | None:
        """How finely the column tells time, if it does."""
        if column.is_date:
            return "day"
        profile = column.profile
        if column.kind == Kind.INTEGER and self.concepts(column) & {"ano", "safra", "exercicio"}:
            return "year" if isinstance(profile.highest, int) and 1000 < profile.highest < 2200 else None
        is_monthly = profile.values and all(_YEAR_AND_MONTH.fullmatch(str(value)) for value in profile.values)
        return "month" if is_monthly else None

    def _name_column(self, table: str) -> Column | None:
        """What a person would call a row by: its name, else its code, else its key."""
        own = {word.concept for word in self.words(table)}
        ranked = [(self._naming_rank(column, own), column) for column in self.catalog[table].columns]
        return min((pair for pair in ranked if pair[0]), key=lambda pair: pair[0], default=(0, None))[1]

    def _naming_rank(self, column: Column, own: set[str]) -> int:
        """1 for the best of names; 0 for a column that names nothing."""
        concepts = {word.concept for word in self.words(column)}
        is_about_own = concepts <= own | KINDS["name"] | _NAME_MODIFIERS
        is_text, is_unique = column.kind == Kind.TEXT, column.profile.unique
        if is_text and not self.is_foreign_key(column):
            if "nome" in column.synonyms:
                return 1
            if is_about_own and concepts & {"nome", "prenome", "razao", "titulo"}:
                return 1
            if is_about_own and not concepts & KINDS["identifier"] and (is_unique or own & concepts):
                return 2
            if is_unique and ("placa" in concepts or (is_about_own and concepts & {"codigo", "numero"})):
                return 3
        if is_text and is_unique and (self.words(column)[0].concept == "nome" or _is_serial(column)):
            return 3
        if is_about_own and is_unique and "numero" in concepts and not self.is_foreign_key(column):
            return 4
        return 5 if self.catalog[column.table].primary_key == (column,) else 0

    def _default_dates(self, name: str) -> tuple[Column, ...]:
        """The date meant when a question names none; several where only the user can tell."""
        table = self.catalog[name]
        if table.default_date and (column := table.column(table.default_date)):
            return (column,)
        dates = [c for c in table.columns if self.grain(c) and not self.concepts(c) & KINDS["not_when"]]
        own = self.concepts(name) | {"data", "hora", "referencia", "ano", "mes"}
        preferences = (
            [column for column in dates if self.concepts(column) <= own],
            [column for column in dates if (self.concepts(column) - own) & KINDS["beginning"]],
            [column for column in dates if self.concepts(column) & {"inicio", "entrada"}],
            [column for column in dates if not column.profile.has_nulls],
        )
        best = next(filter(None, preferences), dates)
        return tuple([column for column in best if column.is_date] or best)


def _if_named(schema: Schema, table: Table) -> list[str]:
    return [table.name] if schema.is_named(table.name) else []


def _is_serial(column: Column) -> bool:
    """Its values number the rows behind a fixed prefix, whatever the column is called."""
    codes = [_SERIAL.fullmatch(str(value)) for value in column.profile.values[:_SERIALS_SEEN]]
    prefixes = {code[1] if code else None for code in codes}
    return (
        column.profile.unique and len(codes) == _SERIALS_SEEN and len(prefixes) == 1 and None not in prefixes
    )
