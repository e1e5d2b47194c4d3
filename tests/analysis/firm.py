"""A firm whose months are all alike, but for what a test changes. The server's day is 15 March 2025."""

from datetime import date, timedelta

from tests.serving import run_script

CLIENTS = [
    ("Padaria Aurora", "SP"), ("Mercado Bonfim", "SP"), ("Oficina Castelo", "MG"), ("Hotel Dunas", "MG"),
    ("Farmácia Estrela", "BA"), ("Livraria Farol", "BA"),
]  # fmt: skip
GLOSSARY = """
metrics:
  faturamento: {sql: "SUM(pedidos.valor)", where: "pedidos.status <> 'CANCELADO'"}
"""
TABLES = """
DROP TABLE pedidos; DROP TABLE clientes;
CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, uf TEXT);
CREATE TABLE pedidos (
    id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes (id), canal TEXT, status TEXT,
    valor NUMERIC(10, 2), data_pedido DATE
);
"""
FEBRUARY = "data_pedido BETWEEN '2025-02-01' AND '2025-02-28'"


def load(url, *changes):
    """Each client orders R$ 100 on the site and R$ 100 in the shop on days 1 to 28, until 14 March."""
    days = (date(2024, 1, 1) + timedelta(n) for n in range(439))
    sales = [(c, way, day) for day in days if day.day <= 28 for c in range(1, 7) for way in ("Site", "Loja")]
    orders = ", ".join(
        f"({n}, {c}, '{way}', 'ENTREGUE', 100, '{day}')" for n, (c, way, day) in enumerate(sales)
    )
    clients = ", ".join(f"({n}, '{name}', '{state}')" for n, (name, state) in enumerate(CLIENTS, 1))
    cancelled = "INSERT INTO pedidos VALUES (99999, 6, 'Site', 'CANCELADO', 9000, '2025-01-10')"
    inserts = [f"INSERT INTO clientes VALUES {clients}", f"INSERT INTO pedidos VALUES {orders}", cancelled]
    run_script(url, TABLES + "; ".join([*inserts, *changes]))
