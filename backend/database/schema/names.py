"""The words of every name in a catalog, where one name may depend on the others."""

from collections import ChainMap, Counter
from collections.abc import Sequence

from backend.database.catalog import Catalog, Column, Table, name_key
from backend.database.schema.glued import EXPANSIONS
from backend.database.schema.naming import Word, column_words, phrase_words, shared_prefix, table_words


class Names:
    def __init__(self, catalog: Catalog, own_tables: Sequence[Table], base: "Names | None") -> None:
        self.qualifiers: dict[str, tuple[Word, ...]] = base.qualifiers if base else _qualifiers(catalog)
        self.of_tables: dict[str, tuple[Word, ...]] = base.of_tables if base else self._of_tables(catalog)
        self._usual: dict[str, str] = base._usual if base else self._usual_abbreviations()
        prefixes = ((table, shared_prefix(table)) for table in own_tables)
        own = {
            column: self._of_column(column, prefix) for table, prefix in prefixes for column in table.columns
        }
        self.of_columns: ChainMap[Column, tuple[Word, ...]] = (
            base.of_columns.new_child(own) if base else ChainMap(own)
        )

    def _of_tables(self, catalog: Catalog) -> dict[str, tuple[Word, ...]]:
        return {
            table.name: table_words(table, catalog.telling_name(table.name))
            + self.qualifiers.get(table.name, ())
            for table in catalog.tables
        }

    def _of_column(self, column: Column, prefix: str) -> tuple[Word, ...]:
        """Columns repeat the abbreviations in table names."""
        return column_words(column, ChainMap(self._abbreviations(column.table), self._usual), prefix)

    def _abbreviations(self, table: str) -> dict[str, str]:
        return {word.stored: word.text for word in self.of_tables[table] if word.stored != word.text}

    def _usual_abbreviations(self) -> dict[str, str]:
        """One that the vocabulary knows has its special sense only at home."""
        found = (pair for table in self.of_tables for pair in self._abbreviations(table).items())
        return {short: word for short, word in found if short not in EXPANSIONS}


def _qualifiers(catalog: Catalog) -> dict[str, tuple[Word, ...]]:
    """Tables of one name are told apart by their schemas. The default schema's keeps the plain name."""
    namesakes = Counter(name_key(table.bare_name) for table in catalog.tables)
    return {
        table.name: phrase_words(table.schema)
        for table in catalog.tables
        if table.schema and not table.synonyms and namesakes[name_key(table.bare_name)] > 1
    }
