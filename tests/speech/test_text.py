import pytest

from backend.audio.recognition.boundaries import part_glued_words
from backend.audio.recognition.text import MAX_PROMPT_TOKENS, build_prompt, drop_inventions, has_echo, recites


@pytest.mark.parametrize(
    ("vocabulary", "prompt"),
    [
        ([], ""),
        (["Pimenta", "Schmidt"], "Schmidt, Pimenta."),
        (["São\n Paulo", "São Paulo", " "], "São Paulo."),
        (["<|en|>", "x" * 300, "Pimenta"], "Pimenta."),
    ],
)
def test_the_prompt_lists_clean_terms_with_the_first_last(vocabulary, prompt):
    assert build_prompt(vocabulary, len) == prompt


def test_a_long_vocabulary_loses_its_least_important_terms():
    prompt = build_prompt([f"Cliente {number}" for number in range(1000)], len)
    assert MAX_PROMPT_TOKENS - 20 < len(prompt) < MAX_PROMPT_TOKENS
    assert prompt.endswith("Cliente 1, Cliente 0.")


@pytest.mark.parametrize(
    ("heard", "kept"),
    [
        ("Legendas pela comunidade Amara.org", ""),
        ("Legenda Adriana Zanotto", ""),
        ("Quantos clientes? Obrigado por assistir!", "Quantos clientes?"),
        (" ... ♪", ""),
        ("Obrigado.", "Obrigado."),
        ("Quem disse obrigado por assistir?", "Quem disse obrigado por assistir?"),
    ],
)
def test_subtitle_credits_are_dropped(heard, kept):
    assert drop_inventions(heard) == kept


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Quantos clientes nós temos? Quantos clientes nós temos?", True),
        ("Olá. E em 2024? E em 2024?", True),
        ("Sim. Sim.", True),
        ("Quantos clientes nós temos?", False),
        ("É, é, quantos clientes?", False),
        ("O código 10 20 10 20", False),
    ],
)
def test_echoes(text, expected):
    assert has_echo(text) is expected


def test_a_portuguese_prompt_closes_in_plain_speech_within_its_limit():
    prompt = build_prompt([f"Cliente {number}" for number in range(100)], len, "pt", 60)
    assert "Cliente 0. " in prompt
    assert (prompt[-1], len(prompt) <= 60) == ("?", True)
    assert recites(prompt.partition(". ")[2], ["Cliente 0"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Schmidt, São Paulo, Pimenta.", True),
        ("Olá, são paulo, Pimenta", True),
        ("Pimenta.", False),
        ("Pimenta, por favor.", False),
        ("Compare Pimenta, Schmidt, São Paulo, por mês, neste ano.", False),
        ("", False),
    ],
)
def test_a_recited_prompt_is_told_from_a_question(text, expected):
    assert recites(text, ["Pimenta", "Schmidt", "São Paulo"]) is expected


@pytest.mark.parametrize(
    ("heard", "parted"),
    [
        ("Mimostra o total diestoque.", "Me mostra o total de estoque."),
        ("Anquantas caixas dibobinas?", "Ahn, quantas caixas de bobinas?"),
        ("E ondetá o pedido?", "E onde tá o pedido?"),
        ("Está em Bogotá, e está na hora de contá-lo.", None),
        ("Quantos itens diferentes a Dicompras tirou do anuário?", None),
        ("Diversos ministros dividiram milhares de quilos.", None),
    ],
)
def test_only_words_that_do_not_exist_are_parted(heard, parted):
    assert part_glued_words(heard, ["bobina de aço"]) == (parted or heard)
