import pytest

from backend.database.outcomes import Outcome, QueryFailed
from tests.answers.support import Asker, cases

CASES = [
    pytest.param(fixture, case, id=f"{dialect}: {case['sql'][:70]}")
    for case in cases("answers")
    for dialect, fixture in (("sqlite", "rentals"), ("postgres", "postgres_rentals"))
    if case.get("only", dialect) == dialect
]
BY_COUNT = """
    SELECT clientes.nome, COUNT(*) AS n FROM reservas JOIN clientes ON clientes.id = reservas.cliente_id
    GROUP BY clientes.id, clientes.nome ORDER BY n DESC, clientes.nome LIMIT 1
"""
EVERY_PAIR = "SELECT reservas.id, clientes.nome FROM reservas, clientes"


def failing(sql: str) -> Outcome:
    return QueryFailed("timeout", "Too slow.")


def forbidden(sql: str) -> Outcome:
    raise AssertionError(f"No extra query was needed: {sql}")


@pytest.mark.parametrize(("fixture", "case"), CASES)
def test_wording(request: pytest.FixtureRequest, fixture: str, case: dict[str, str]) -> None:
    answer = request.getfixturevalue(fixture).answer(case["sql"])
    assert answer.content == case["content"]
    assert answer.interpretation == case["interpretation"]
    assert all(warning in answer.content for warning in answer.warnings)


@pytest.mark.parametrize("fixture", ["rentals", "postgres_rentals"])
def test_a_truncated_list_gives_the_true_total(request: pytest.FixtureRequest, fixture: str) -> None:
    answer = request.getfixturevalue(fixture).answer("SELECT id, id FROM reservas ORDER BY 1", max_rows=3)
    assert answer.content.startswith("Encontrei 5 reservas:")
    assert answer.warnings == ("A tabela mostra só parte dos 5 resultados.",)


def test_the_cap_is_never_given_as_the_total(rentals: Asker) -> None:
    answer = rentals.answer("SELECT id FROM reservas", max_rows=3, run=failing)
    assert answer.content.startswith("Encontrei mais de 3 reservas: 1001, 1002, 1003 e outros.")
    assert answer.warnings == ("Há mais resultados do que a tabela mostra.",)


def test_a_truncated_breakdown_claims_no_extremes(rentals: Asker) -> None:
    answer = rentals.answer("SELECT distancia_km, COUNT(*) FROM reservas GROUP BY 1", max_rows=3)
    assert "80 km (1) e mais 2." in answer.content
    assert "maior" not in answer.content
    assert answer.chart is None


def test_a_long_list_is_summarised(rentals: Asker) -> None:
    content = rentals.answer(EVERY_PAIR).content
    assert content.startswith("Encontrei 20 combinações de reserva e cliente.")
    assert content.endswith(" e mais 17.")
    assert content.count("(") == 3


def test_a_long_breakdown_gives_its_extremes_and_their_ties(rentals: Asker) -> None:
    sql = "SELECT r.id, c.nome, SUM(r.distancia_km) FROM reservas r, clientes c GROUP BY r.id, c.nome"
    content = rentals.answer(sql).content
    assert "o maior valor é 1.500 km (4 combinações de reserva e cliente)" in content
    assert "o menor, 20 km" in content


def test_many_ties_are_counted_and_not_named(rentals: Asker) -> None:
    answer = rentals.answer(f"{EVERY_PAIR} ORDER BY reservas.origem_id * 1 LIMIT 1")
    assert answer.warnings == ("Há empate: mais 11 têm o mesmo resultado.",)


def test_ties_past_the_cap_are_a_lower_bound(rentals: Asker) -> None:
    answer = rentals.answer(f"{EVERY_PAIR} ORDER BY reservas.distancia_km LIMIT 1", max_rows=3)
    assert answer.warnings == ("Há empate: pelo menos mais 2 têm o mesmo resultado.",)


def test_a_tie_is_found_after_a_ranking_as_long_as_the_cap(rentals: Asker) -> None:
    answer = rentals.answer(f"{EVERY_PAIR} ORDER BY reservas.distancia_km LIMIT 3", max_rows=3)
    assert answer.warnings == ("Há empate na última posição: mais 1 tem o mesmo resultado.",)


def test_a_second_measure_settles_a_tie(rentals: Asker) -> None:
    assert rentals.answer(BY_COUNT.replace("clientes.nome LIMIT", "SUM(valor) DESC LIMIT")).warnings == ()


def test_an_unchecked_tie_is_admitted(rentals: Asker) -> None:
    assert rentals.answer(BY_COUNT, run=failing).warnings == ("Não consegui verificar se há empate.",)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT COUNT(*) FROM reservas LIMIT 1",
        "SELECT nome FROM clientes",
        "SELECT id FROM reservas ORDER BY valor LIMIT 50",
    ],
)
def test_a_whole_result_costs_no_extra_query(rentals: Asker, sql: str) -> None:
    assert rentals.answer(sql, run=forbidden).warnings == ()


def test_an_unexplained_blank_does_not_deny_the_row(rentals: Asker) -> None:
    answer = rentals.answer("SELECT telefone FROM clientes WHERE nome = 'Bruno Sá'", run=failing)
    assert answer.content == "Não encontrei telefone de clientes com nome Bruno Sá."


def test_the_planners_doubts_are_said(rentals: Asker) -> None:
    sql = "SELECT COUNT(*) FROM lojas"
    answer = rentals.answer(sql, doubts=["Entendi filial como loja."])
    assert answer.content == answer.history_message == "Há 2 lojas. Entendi filial como loja."


@pytest.mark.parametrize(
    ("sql", "content"),
    [
        ("SELECT SUM(valor) FROM reservas", "The result is R$ 4,100.40."),
        (
            "SELECT data_reserva FROM reservas WHERE id = 1001",
            "The result is January 10, 2024. Filters applied: id (reservas) is 1001.",
        ),
        ("SELECT nome FROM lojas", "I found 2 results: Aeroporto and Centro."),
        (
            "SELECT nome FROM lojas WHERE id = 9",
            "I found no data for that. Filters applied: id (lojas) is 9.",
        ),
        (
            "SELECT COUNT(*) FROM reservas r JOIN lojas l ON l.id = r.origem_id WHERE l.nome = 'Centro' "
            "AND data_reserva LIKE '2024-01%' AND (valor > 100 OR valor IS NULL)",
            "The result is 0. Filters applied: nome (lojas) is Centro; data reserva (reservas) "
            "from January 1, 2024 to January 31, 2024; "
            "(valor (reservas) is above R$ 100.00 or valor (reservas) is empty).",
        ),
        (BY_COUNT, "The result is nome: Ana Lobo; n: 2. There is a tie with Bruno Sá."),
    ],
)
def test_english(rentals: Asker, sql: str, content: str) -> None:
    answer = rentals.answer(sql, english=True)
    assert answer.content == content
    assert answer.interpretation == rentals.answer(sql).interpretation


def test_a_step_that_reads_every_column_of_another_is_still_told(rentals: Asker) -> None:
    sql = "WITH a AS (SELECT * FROM lojas), b AS (SELECT nome FROM a) SELECT nome FROM b"
    assert "das lojas" in rentals.answer(sql).interpretation
