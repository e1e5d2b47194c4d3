"""A model's SQL, held to the catalog, the data and the question's plain words."""

from datetime import date
from pathlib import Path

import pytest
import yaml

from backend.database.outcomes import Rows
from backend.query.bind import bound
from backend.query.compile import compiled
from backend.query.lift import lift
from tests.understanding.seeds import TODAY
from tests.understanding.support import Conversation, company, sqlite_file

CASES = yaml.safe_load(Path(__file__).with_name("check.yaml").read_text(encoding="utf-8"))
AS_EXPORTED = """
CREATE TABLE notas (id INTEGER PRIMARY KEY, emissao TEXT, situacao TEXT, D_E_L_E_T_ TEXT);
CREATE TABLE titulos (id INTEGER PRIMARY KEY, vencimento TEXT, valor TEXT, parcelas INTEGER);
CREATE TABLE boletos (id INTEGER PRIMARY KEY, vencimento DATE, valor REAL);
INSERT INTO notas VALUES (1, '20240105', 'delivered', ' '), (2, '20241130', 'canceled', '*'),
    (3, '20250210', 'delivered', ' ');
INSERT INTO titulos VALUES (1, '05/01/2024', '1.200,50', 3), (2, '30/11/2025', '80,25', 2);
INSERT INTO boletos VALUES (1, '2025-11-10', 5), (2, '2026-01-10', 10), (3, '2026-11-10', 15),
    (4, '2027-01-10', 20);
"""


@pytest.fixture(scope="module")
def databases(companies, tmp_path_factory):
    path = sqlite_file(tmp_path_factory.mktemp("check") / "db.sqlite", AS_EXPORTED)
    with company(f"sqlite:///{path}", path) as exported:
        yield companies | {"exported": exported}


def mended(firm, sql):
    return bound(lift(firm.guard(sql).tree, firm.interpreter.schema), firm.interpreter.schema)


def run(firm, query):
    return firm.database.run(firm.guard(compiled(query, firm.interpreter.schema)))


def outcome(firm, question, sql, today=TODAY, memory=None):
    reading = firm.interpreter.read(question, today=today, memory=memory or {})
    found = firm.interpreter.check(
        reading, mended(firm, sql), today, lambda q: isinstance(run(firm, q), Rows)
    )
    return " and ".join(sorted({f"doubts {f.flaw}" if f.doubt else f.flaw for f in found})) or "passes"


@pytest.mark.parametrize(
    ("database", "question", "sql", "expected"),
    [
        pytest.param(database, question, sql, expected, id=f"{question} {sql}")
        for database, questions in CASES.items()
        for question, queries in questions.items()
        for sql, expected in queries.items()
    ],
)
def test_check(databases, database, question, sql, expected):
    assert outcome(databases[database], question, sql) == expected


@pytest.mark.parametrize(("month", "expected"), [("2027-01", "passes"), ("2027-02", "period")])
def test_a_month_with_no_year_may_be_its_next_coming(databases, month, expected):
    sql = f"SELECT SUM(valor) FROM boletos WHERE vencimento LIKE '{month}%'"
    assert (
        outcome(databases["exported"], "Quanto tenho pra receber em janeiro?", sql, date(2026, 12, 15))
        == expected
    )


@pytest.mark.parametrize(("month", "expected"), [("2025-11", "passes"), ("2026-11", "period")])
def test_last_year_may_keep_the_month_of_the_question_before(databases, month, expected):
    before = Conversation(databases["exported"], date(2026, 12, 15))
    before.expect("Qual o valor total dos boletos em novembro?", "SELECT 15")
    sql = f"SELECT SUM(valor) FROM boletos WHERE vencimento LIKE '{month}%'"
    assert outcome(before.company, "e no ano passado?", sql, before.today, before.memory) == expected


@pytest.mark.parametrize(
    ("database", "sql", "meant"),
    [
        ("exported", "SELECT SUM(parcelas) / COUNT(*) FROM titulos", "SELECT 2.5"),
        (
            "clinic",
            "SELECT MIN(idade / 10 * 10) FROM pacientes",
            "SELECT MIN(idade / 10 * 10) FROM pacientes",
        ),
        (
            "clinic",
            "SELECT COUNT(*) FROM pacientes WHERE cidade = 'sao paulo'",
            "SELECT COUNT(*) FROM pacientes WHERE cidade = 'SÃO PAULO'",
        ),
        (
            "clinic",
            "SELECT COUNT(*) FROM consultas WHERE data_hora <= '2024-12-31'",
            "SELECT COUNT(*) FROM consultas WHERE data_hora < '2025-01-01'",
        ),
    ],
)
def test_binding_mends_what_was_plainly_meant(databases, database, sql, meant):
    firm = databases[database]
    assert list(run(firm, mended(firm, sql)).rows) == firm.reference.execute(meant).fetchall()
