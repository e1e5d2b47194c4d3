"""Which number a question means by "vendeu", "gastou" or "mais caro", when it names no column."""

from collections.abc import Sequence
from functools import cache

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS
from backend.language.pt.units import MONEY
from backend.understanding import costs
from backend.understanding.plan import Operand, Product

_WHOLE = frozenset({"total", "liquido", "final", "subtotal"})


class Amounts:
    def __init__(self, schema: Schema, base: "Amounts | None" = None) -> None:
        self._schema = schema
        self._base = base
        self.of = cache(self._of)
        self.price = cache(self._price)
        self.quantity = cache(self._quantity)
        self.is_event = cache(self._is_event)

    def kept_for(self, table: str) -> "Amounts":
        """Those that may already know this table."""
        return self._base if self._base and table not in self._schema.catalog.changed else self

    def _price(self, table: str) -> Sequence[tuple[Column, float]]:
        # On a register of things, a "valor de venda" is what each sells for.
        telling = {"preco"} if self.is_event(table) else {"preco", "venda"}
        prices = [column for column in self._money(table) if telling & self._schema.concepts(column)]
        return [(c, costs.QUALIFIED_AMOUNT if "custo" in self._schema.concepts(c) else 0) for c in prices]

    def is_line(self, table: str) -> bool:
        """One of the items of a header, as an order has."""
        return self._schema.head(table) == "item" or bool(
            self.quantity(table) and not self._schema.default_dates(table) and self.is_event(table)
        )

    def is_outgoing(self, table: str) -> bool:
        """Money that the firm pays, and does not earn."""
        schema = self._schema
        parents = {schema.head(relation.parent) for relation in schema.keys.parents(table)}
        named = schema.concepts(table) | {word.text for word in schema.words(table)}
        return bool(named & KINDS["outgoing"] - {"pendente"}) or (
            "fornecedor" in parents and "cliente" not in parents
        )

    def _of(self, table: str) -> Sequence[tuple[Operand, float]]:
        """The table's main sum of money; each candidate with the cost of taking it for that."""
        schema, own = self._schema, self._schema.concepts(table)
        amounts = [c for c in self._money(table) if not (schema.concepts(c) - own) & KINDS["not_the_amount"]]
        plain = [c for c in amounts if schema.concepts(c) <= KINDS["generic"] | own | _WHOLE | {"pagamento"}]
        for telling in ({"liquido", "final"}, _WHOLE):
            plain = [column for column in plain if schema.concepts(column) & telling] or plain
        quantity = self.quantity(table)
        if plain and not (quantity and self.is_line(table) and schema.concepts(plain[0]) == {"valor"}):
            paid = [column for column in plain if "pagamento" in schema.concepts(column) - own]
            return [(column, costs.PAYMENT_AS_AMOUNT if column in paid else 0) for column in plain]
        prices = [c for c in self._money(table) if schema.concepts(c) & {"preco", "unitario"}][:1]
        if quantity and self.is_event(table):
            listed = [p for r in schema.keys.parents(table) for p, cost in self.price(r.parent) if not cost]
            if prices:
                return [(Product(quantity, prices[0]), costs.COMPUTED_AMOUNT)]
            if len(listed) == 1 and not amounts:
                return [(Product(quantity, listed[0]), costs.LIST_PRICED_AMOUNT)]
        return [
            (column, costs.QUALIFIED_AMOUNT) for column in amounts or (prices if self.is_event(table) else [])
        ]

    def _money(self, table: str) -> list[Column]:
        return [c for c in self._schema.catalog[table].columns if self._schema.unit(c) == MONEY]

    def _quantity(self, table: str) -> Column | None:
        """How many units a row moves."""
        schema = self._schema
        own = schema.concepts(table) | {"quantidade", "unidade", "venda", "item", "pedido"}
        columns = (column for column in schema.catalog[table].columns if schema.is_quantity(column))
        return next(
            (c for c in columns if "quantidade" in schema.concepts(c) and schema.concepts(c) <= own), None
        )

    def _is_event(self, table: str) -> bool:
        """Its rows are things that happened, whose amounts add up, and not a register of things."""
        schema = self._schema
        if schema.is_people(table) or (schema.is_named(table) and schema.keys.children(table)):
            return False
        if any(column.is_date for column in schema.default_dates(table)):
            return True
        parents = [relation.parent for relation in schema.keys.parents(table)]
        is_line = len(parents) > 1 or schema.head(table) == "item"
        return is_line and any(schema.default_dates(t) for t in (table, *parents))
