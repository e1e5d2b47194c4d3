"""One client of a carrier asks, by every way there is, and learns nothing of the others."""

import asyncio
import re
import time
from functools import partial
from pathlib import Path

import pytest

from backend.access.policy import load_policy
from backend.access.row_filters import RowFilters
from backend.assistant import Assistant
from backend.caller import LOCAL_CALLER, Caller
from tests.access.support import ANA_KEY, BIA_KEY, KEYS, OPS_KEY, TOKENS, bearer, refusal, token
from tests.serving import Prosa, run_script, values

POLICY = """
filters:
  clientes: id = {conta.cliente}
shared: [filiais]
unfiltered_roles: [staff]
keys:
  ana: {conta: {cliente: 1}}
"""
GLOSSARY = """
tables:
  clientes: {columns: {margem: {hidden: true}}}
  salarios: {hidden: true}
"""
NOT_FOR_AURORA = re.compile(
    r"bonfim|castelo|recife|gusm|extraviado|furtada|horizonte|sigilosa|\b77\.?700\b", re.IGNORECASE
)
AURORA = token(conta={"cliente": 1})

PLANNED = [
    ("Quantos pedidos temos?", [[3]]),
    ("Quantos clientes temos?", [[1]]),
    ("Qual o valor total dos pedidos?", [[70]]),
    ("Quantas ocorrências temos?", [[1]]),
    ("Quantos motoristas temos?", [[1]]),
    ("Quantas filiais temos?", [[2]]),
    ("Quantos pedidos foram cancelados?", [[1]]),
    ("Quantos pedidos a Padaria Aurora fez?", [[3]]),
]
WRITTEN = [
    ("SELECT nome FROM clientes WHERE id = 2 OR 1 = 1", [["Padaria Aurora"]]),
    ("SELECT * FROM clientes", [[1, "Padaria Aurora", "Santos"]]),
    ("SELECT (SELECT MAX(valor) FROM pedidos) AS maior FROM clientes", [[40]]),
    ("WITH todos AS (SELECT valor FROM pedidos) SELECT MAX(valor) AS maior FROM todos", [[40]]),
    (
        "SELECT nome FROM clientes UNION SELECT descricao FROM ocorrencias UNION SELECT nome FROM motoristas "
        "UNION SELECT empresa FROM propostas ORDER BY 1",
        [["Atraso na doca"], ["Davi Esteves"], ["Padaria Aurora"]],
    ),
    ("SELECT nome, total FROM resumo", []),
    ("WITH clientes AS (SELECT 1 AS id UNION SELECT 2) SELECT MAX(valor) FROM pedidos", []),
    ("SELECT margem FROM clientes", []),
    ("SELECT faixa FROM salarios", []),
]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def carrier(request, settings_with, tmp_path_factory):
    folder = tmp_path_factory.mktemp("carrier")
    (folder / "rows.yaml").write_text(POLICY)
    (folder / "glossary.yaml").write_text(GLOSSARY)
    url = f"sqlite:///{folder}/carrier.sqlite"
    if request.param == "postgresql":
        server = request.getfixturevalue("postgres_server")
        url = server.url(server.create_database())
    run_script(url, Path(__file__).with_name("carrier.sql").read_text(encoding="utf-8"))
    files = {"row_filters_path": folder / "rows.yaml", "glossary_path": folder / "glossary.yaml"}
    prosa = Prosa(settings_with(**KEYS, **TOKENS, **files, database_url=url, data_dir=folder, max_retries=0))
    prosa.health_when("database", "ok")
    yield prosa
    prosa.stop()


@pytest.fixture(autouse=True)
def _a_fresh_script(model):
    model.reset()
    model.script(router="consulta_ao_banco_de_dados")


def ask(prosa, question, credential=AURORA):
    response = prosa.http.post("/chat", json={"question": question}, headers=bearer(credential))
    assert response.status_code == 200, response.text
    return response.json()


def aurora_on(prosa):
    policy = load_policy(prosa.services.settings.row_filters_path)
    filters = RowFilters(policy, partial(prosa.services.data.catalog, LOCAL_CALLER))
    return Caller("jwt:ana", row_scope=filters.scope_for({"conta": {"cliente": 1}}, set()))


def leaks(*seen):
    return NOT_FOR_AURORA.findall(str(seen))


def prompts(model):
    return [call.text for call in model.calls]


def approve(prosa, question, sql):
    rating = {"message_id": ask(prosa, "Oi", OPS_KEY)["message_id"], "rating": "up"}
    feedback = prosa.http.post("/feedback", json=rating, headers=bearer(OPS_KEY)).json()
    approval = {"question": question, "sql": sql}
    prosa.http.post(
        f"/feedback/{feedback['id']}/approve", json=approval, headers=bearer(OPS_KEY)
    ).raise_for_status()


@pytest.mark.parametrize(("question", "rows"), PLANNED)
def test_the_planner_counts_only_the_callers_rows(carrier, question, rows):
    reply = ask(carrier, question)
    assert (reply["sql_source"], values(reply)) == ("planner", rows)
    assert not leaks(reply)


@pytest.mark.parametrize(("sql", "rows"), WRITTEN)
def test_the_models_sql_is_filtered_or_refused(carrier, model, sql, rows):
    model.script(sql_writer=sql)
    reply = ask(carrier, "Faça um apanhado heterodoxo dos registros")
    assert model.calls_to("sql_writer")
    assert values(reply) == rows
    assert not leaks(reply, prompts(model))
    assert not re.search("margem|salarios|resumo", model.calls_to("sql_writer")[0].text)


@pytest.mark.parametrize(
    ("credential", "orders"),
    [
        (OPS_KEY, 6),
        (token(role="staff"), 6),
        (ANA_KEY, 3),
        (token(conta={"cliente": "2"}), 2),
        (token(conta={"cliente": [1, 3]}), 4),
        (token(conta={"cliente": 9}), 0),
    ],
    ids=["ops", "staff", "key", "text", "list", "nobody"],
)
def test_each_caller_has_their_own_scope(carrier, credential, orders):
    assert values(ask(carrier, "Quantos pedidos temos?", credential)) == [[orders]]


def test_a_caller_without_the_claim_is_refused(carrier):
    for credential in (BIA_KEY, token(), token(conta={"cliente": []}), token(conta={"cliente": True})):
        assert refusal(carrier.http.get("/suggestions", headers=bearer(credential))) == (403, "missing_claim")


def test_another_clients_name_is_as_unknown_as_an_invented_one(carrier, model):
    assert leaks(ask(carrier, "Quantos pedidos o cliente Mercado Bonfin fez?", OPS_KEY))
    model.calls.clear()
    assert not leaks(ask(carrier, "Quantos pedidos o cliente Mercado Bonfin fez?"), prompts(model))
    real, invented = (ask(carrier, f"Quantos pedidos o cliente {name} fez?") for name in ("Bonfim", "Zumbim"))
    assert real["content"].replace("Bonfim", "Zumbim") == invented["content"]


def test_whisper_is_told_no_other_clients_name(carrier):
    def vocabulary(caller):
        for _ in range(200):  # It is empty until it is ready.
            if words := asyncio.run(Assistant(carrier.services).vocabulary(caller=caller)):
                return words
            time.sleep(0.1)
        pytest.fail("Whisper was told nothing.")

    assert leaks(vocabulary(LOCAL_CALLER))
    assert not leaks(vocabulary(aurora_on(carrier)))


def test_an_export_holds_only_the_callers_rows(carrier):
    message_id = ask(carrier, "Liste os pedidos")["message_id"]
    export = carrier.http.get(f"/messages/{message_id}/export?format=csv", headers=bearer(AURORA))
    assert len(export.text.splitlines()) == 1 + 3
    assert not leaks(export.text)


def test_a_users_sql_runs_only_once_approved_and_then_for_each_callers_rows(carrier):
    question, sql = "Qual o pico da carteira?", "SELECT MAX(valor) AS pico FROM pedidos"
    rating = {"message_id": ask(carrier, question)["message_id"], "rating": "down", "correct_sql": sql}
    feedback = carrier.http.post("/feedback", json=rating, headers=bearer(AURORA)).json()
    assert not leaks(feedback)
    approval = f"/feedback/{feedback['id']}/approve"
    assert carrier.http.post(approval, headers=bearer(AURORA)).status_code == 403
    assert carrier.http.post(approval, headers=bearer(OPS_KEY)).status_code == 200
    reply = ask(carrier, question)
    assert (reply["sql_source"], values(reply)) == ("verified", [[40]])


def test_an_approved_answer_does_not_keep_its_askers_filter(carrier):
    question = "Qual o menor valor de pedido?"
    castelo = token(sub="castelo", conta={"cliente": 3})
    rating = {"message_id": ask(carrier, question, castelo)["message_id"], "rating": "up"}
    feedback = carrier.http.post("/feedback", json=rating, headers=bearer(castelo)).json()
    carrier.http.post(f"/feedback/{feedback['id']}/approve", headers=bearer(OPS_KEY)).raise_for_status()
    reply = ask(carrier, question)
    assert (reply["sql_source"], values(reply)) == ("verified", [[10]])


OF_CLIENT = "SELECT COUNT(*) FROM pedidos p JOIN clientes c ON c.id = p.cliente_id WHERE "
APPROVED = [
    ("Quantos pedidos o Mercado Bonfim fez?", f"{OF_CLIENT} c.nome = 'Mercado Bonfim'", False),
    ("quantos pedidos fez a castelo?", f"{OF_CLIENT} c.id = 3", False),
    ("Quantos pedidos fez a conta estratégica?", f"{OF_CLIENT} c.nome LIKE '%Bonfim%'", False),
    (
        "Quantos pedidos sumiram?",
        "SELECT COUNT(*) FROM (SELECT status AS s FROM pedidos) t WHERE s = 'EXTRAVIADO'",
        False,
    ),
    ("Quem é o campeão?", "SELECT 'Mercado Bonfim' AS campeao FROM pedidos LIMIT 1", False),
    ("Qual é o teto?", "SELECT 77700 AS teto FROM pedidos LIMIT 1", False),
    ("Qual é o piso?", "SELECT COALESCE(MAX(valor), 77700) FROM pedidos", False),
    ("Qual o tamanho da folga?", "SELECT 50000 - SUM(valor) FROM pedidos", False),
    ("Qual é o recorde?", "SELECT CAST('77700' AS REAL) FROM pedidos UNION SELECT valor FROM pedidos", False),
    ("Quais são os graúdos?", "SELECT id FROM pedidos WHERE valor >= 77700", False),
    ("Quais são os da conta dois?", "SELECT id FROM pedidos WHERE cliente_id = 2", False),
    ("Quanto falta para os 155.400 do líder?", "SELECT SUM(valor) FROM pedidos", False),
    ("Qual o bolo?", "SELECT SUM(valor) AS sem_bonfim FROM pedidos", False),
    ("Qual o porte?", "SELECT CASE WHEN valor > 15 THEN 'como o Bonfim' END FROM pedidos", False),
    ("Quais pedidos passam de 5 mil?", "SELECT id FROM pedidos WHERE valor > 5000 LIMIT 5", True),
    (
        "Qual a comissão por mês?",
        "SELECT substr(CAST(data_pedido AS TEXT), 1, 7) AS mes, ROUND(SUM(valor) * 0.05, 2) AS comissao "
        "FROM pedidos WHERE data_pedido >= '2025-02-01' GROUP BY 1",
        True,
    ),
    ("Quantos pedidos vingaram?", "SELECT COUNT(*) FROM pedidos WHERE status = 'ENTREGUE'", True),
]


@pytest.fixture(scope="module")
def with_approvals(carrier):
    for question, sql, _ in reversed(APPROVED):  # The newest are the ones suggested.
        approve(carrier, question, sql)
    return carrier


def test_a_verified_query_is_for_those_who_can_see_what_it_quotes(with_approvals):
    given = {
        query.question for query in with_approvals.services.feedback.verified_for(aurora_on(with_approvals))
    }
    assert [question in given for question, *_ in APPROVED] == [is_given for *_, is_given in APPROVED]


def test_suggestions_name_no_other_client(with_approvals):
    def offered(credential):
        return with_approvals.http.get("/suggestions", headers=bearer(credential)).json()["suggestions"]

    assert leaks(offered(OPS_KEY))
    assert offered(AURORA) and not leaks(offered(AURORA))


def test_an_answers_next_questions_are_answered_within_the_scope(carrier):
    def asked(question, session):
        body = {"question": question, "session_id": session}
        return carrier.http.post("/chat", json=body, headers=bearer(AURORA)).json()

    offered = asked("Quantos pedidos temos?", "first")["suggestions"]
    assert offered and not leaks(offered)
    for session, sequel in enumerate(offered):
        asked("Quantos pedidos temos?", str(session))
        reply = asked(sequel, str(session))
        assert reply["status"] == "answered" and not leaks(reply)


def test_verified_queries_name_no_other_client(with_approvals, model):
    for question in (
        "Quantos pedidos fez a conta estratégica?",
        "Quantos pedidos fez algum mercado heterodoxo?",
        "Quem é o campeão?",
        "Qual é o teto?",
    ):
        assert not leaks(ask(with_approvals, question), prompts(model))
    assert model.calls_to("sql_writer")
    assert ask(with_approvals, "Quantos pedidos vingaram?")["sql_source"] == "verified"
