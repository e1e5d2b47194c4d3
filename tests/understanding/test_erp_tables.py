"""Tables as an ERP lays them out: coded column prefixes, and one ledger for both sides."""

import pytest

from tests.understanding.support import Conversation, company, sqlite_file

# Today is 14 August 2025.
SCRIPT = """
CREATE TABLE XP1010 (P1_COD INTEGER PRIMARY KEY, P1_APEL TEXT, P1_UF TEXT, P1_ATIVO TEXT);
CREATE TABLE lanc_fin (
  rec_id INTEGER PRIMARY KEY, rec_parceiro INTEGER REFERENCES XP1010, rec_lado INTEGER,
  rec_emissao DATE, rec_vencimento DATE, rec_pagamento DATE, rec_valor NUMERIC(10, 2)
);
INSERT INTO XP1010 VALUES
  (1, 'Horta Viva', 'PE', 'S'), (2, 'Moinho Sul', 'RS', 'S'), (3, 'Olaria Boa', 'PE', 'N');
INSERT INTO lanc_fin VALUES
  (1, 1, 1, '2025-06-01', '2025-07-01', NULL, 100), (2, 2, 2, '2025-06-02', '2025-07-02', NULL, 200),
  (3, 1, 1, '2025-08-01', '2025-09-10', NULL, 400), (4, 2, 2, '2025-08-02', '2025-09-11', NULL, 800),
  (5, 3, 1, '2025-05-05', '2025-06-05', '2025-05-07', 1600);
"""
GLOSSARY = """
tables:
  XP1010: {synonyms: [cliente], columns: {P1_APEL: {synonyms: [nome]}}}
  lanc_fin: {synonyms: [título], columns: {rec_lado: {values: {1: a receber, 2: a pagar}}}}
"""
DIALOGUES = [
    {"Quanto temos a receber vencido?": "SELECT 100", "Dá quanto em reais?": "SELECT 100"},
    {"Quanto temos a receber em setembro?": "SELECT 400", "E a pagar?": "SELECT 800"},
    {"Quanto está vencido?": "clarify"},
    {"Qual o valor total dos títulos?": "model (misreading)"},
    {"Quais clientes são de Pernambuco?": "SELECT P1_APEL FROM XP1010 WHERE P1_UF = 'PE'"},
]


@pytest.fixture(scope="module")
def firm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("erp")
    (glossary := folder / "glossary.yaml").write_text(GLOSSARY, encoding="utf-8")
    path = sqlite_file(folder / "erp.sqlite", SCRIPT)
    with company(f"sqlite:///{path}", path, glossary) as opened:
        yield opened


@pytest.mark.parametrize("turns", DIALOGUES, ids=lambda turns: next(iter(turns)))
def test_dialogue(firm, turns):
    conversation = Conversation(firm)
    for question, expected in turns.items():
        conversation.expect(question, expected)
