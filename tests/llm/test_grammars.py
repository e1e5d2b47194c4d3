"""Prosa's grammars, and its reading of the model's certainty, on the real server with a small real model."""

import asyncio

import pytest
from langchain_core.messages import HumanMessage

from backend.chains.drafting import ANY_QUERY, SURE
from backend.config import Settings
from backend.llm.model_client import ModelClient
from backend.llm.model_endpoint import ModelEndpoint
from backend.llm.sampling import Sampling
from backend.understanding.menu.grammar import grammar_of
from tests.llm.support import PATIENCE_S
from tests.understanding.seeds import TODAY, script
from tests.understanding.support import company, sqlite_file


@pytest.fixture(scope="module")
def write(endpoint):
    settings = Settings(qwen_api_url=endpoint.url, qwen_api_key=endpoint.key)

    def write(question, grammar, certainty=None, max_tokens=220):
        client = ModelClient(ModelEndpoint(settings), PATIENCE_S)
        sampling = Sampling(0, max_tokens, f"root ::= query\n{grammar}", certainty)
        return asyncio.run(client.complete([HumanMessage(f"Write SQL for: {question}")], sampling))

    return write


@pytest.mark.parametrize(
    ("question", "forced"),
    [
        ("Quantos pedidos da Cantina Sant'Anna em 2024?", ["'Cantina Sant''Anna'", "'2024-01-01'"]),
        ("Quais clientes têm mais de 3 pedidos?", ["HAVING", "> 3"]),
        ("Quais os 2 produtos com menor preço?", ["LIMIT 2"]),
    ],
)
def test_whatever_the_model_picks_holds_the_questions_bounds(write, tmp_path, question, forced):
    file = sqlite_file(tmp_path / "wholesale.sqlite", script("wholesale"))
    with company(f"sqlite:///{file}", file) as wholesale:
        interpreter = wholesale.interpreter
        menu = interpreter.menu(interpreter.read(question, today=TODAY, memory={}))
    reply = write(question, grammar_of(menu))
    assert reply.is_whole and all(part in reply.text for part in forced), reply.text


def test_free_sql_opens_with_a_verb(write):
    assert write("the names of all users", ANY_QUERY, max_tokens=8).text.split()[0].isupper()


def test_a_query_that_is_forced_on_the_model_is_cut_short(write):
    query = "SELECT zq7 xk2 wv9 jj4 FROM nowhere"
    assert write("all users", f'query ::= "{query}"').text == query
    reply = write("all users", f'query ::= "{query}"', SURE)
    assert not reply.is_whole and len(reply.text) < len(query)
