import pytest

from backend.knowledge.passages import best_sentences, split_passages
from backend.knowledge.terms import terms

PASSAGE = (
    "# Seguro\nToda carga viaja com seguro. Fale com o Sr. Lima sobre roubo. A indenização sai em 30 dias."
)


@pytest.mark.parametrize(
    "forms",
    [
        "operação OPERACOES",
        "cancelar cancelamento canceladas",
        "pagar pagamentos",
        "útil úteis",
        "item itens",
    ],
)
def test_forms_of_a_word_are_one_term(forms):
    assert len(set(terms(forms))) == 1


@pytest.mark.parametrize("different", ["férias feriado", "prazer prazo"])
def test_words_that_only_look_alike_stay_apart(different):
    assert len(set(terms(different))) == 2


def test_a_passage_opens_with_the_headings_above_it():
    text = "# Frete\nTaxa fixa.\n## Prazos\nCinco dias.\n# Seguro\nOpcional."
    assert split_passages(text) == [
        "# Frete\nTaxa fixa.",
        "# Frete > Prazos\nCinco dias.",
        "# Seguro\nOpcional.",
    ]


def test_a_long_section_is_cut_between_sentences_into_even_passages():
    passages = split_passages("A taxa do art. 5 é de R$ 1.200,00 por mês. " * 20)
    assert [passage.count("A taxa") for passage in passages] == [10, 10]
    assert all(passage.endswith("por mês.") for passage in passages)


@pytest.mark.parametrize(
    ("question", "limit", "quote"),
    [
        ("Quando sai a indenização?", 40, "A indenização sai em 30 dias."),
        ("E em caso de assalto?", 40, "Fale com o Sr. Lima sobre roubo."),
        ("Quando sai a indenização?", 20, "A indenização sai…"),
        ("Quando sai a indenização?", 200, PASSAGE.removeprefix("# Seguro\n")),
    ],
)
def test_the_quote_is_the_part_that_answers(question, limit, quote):
    assert best_sentences(question, PASSAGE, limit) == quote
