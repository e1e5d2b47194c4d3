import random
import re
from decimal import Decimal
from pathlib import Path

import pytest
import yaml

from backend.audio.synthesis.pronunciation import language_of, pronounced
from backend.audio.synthesis.sentences import LONGEST, sentences_of
from backend.language.pt.vocabulary import NUMBERS

HERE = Path(__file__).parent
PRONUNCIATIONS = yaml.safe_load((HERE / "pronunciations.yaml").read_text("utf-8"))
SENTENCES = yaml.safe_load((HERE / "sentences.yaml").read_text("utf-8"))
WRITTEN = [written for cases in PRONUNCIATIONS.values() for written in cases]
SCRAPS = [
    *" " * 8,
    *"0123456789.,:/-+%ºª°²_*[]<>()|\\\n\x00\x01\ud800٣½İſK",
    "R$",
    "mil",
    "h",
    "kg",
    "SP",
    "9" * 40,
]


@pytest.mark.parametrize(
    ("written", "said"), [case for cases in PRONUNCIATIONS.values() for case in cases.items()]
)
def test_it_is_said_as_a_brazilian_would(written, said):
    assert pronounced(written, language_of(written)) == said


def test_the_docs_examples_are_true():
    page = (HERE.parents[1] / "docs" / "voice.md").read_text("utf-8")
    examples = re.findall(r"^\| (.+) \| (.+) \|$", page.partition("| Written | Said |")[2], re.MULTILINE)
    assert examples and examples == [(written, pronounced(written, "pt-br")) for written, _ in examples]


@pytest.mark.parametrize("marked", SENTENCES["cuts"])
def test_a_text_is_cut_between_sentences_and_after_a_long_opening_clause(marked):
    assert sentences_of(marked.replace(" | ", " ")) == marked.split(" | ")


@pytest.mark.parametrize(("markdown", "pieces"), SENTENCES["markdown"].items())
def test_markdown_is_removed(markdown, pieces):
    assert sentences_of(markdown) == pieces


def value_of(words):
    """Reads a number back, with the question reader's vocabulary and none of the code under test."""
    total = group = 0
    for word in words.split():
        if word in NUMBERS["scales"]:
            total, group = total + (group or 1) * NUMBERS["scales"][word], 0
        elif word not in ("e", "de"):
            group += NUMBERS["cardinals"][word]
    return total + group


def random_number(rng):
    """Rich in zeros and ones, where the words are irregular."""
    return int("".join(rng.choices("0001122356789", k=rng.randint(1, 12))))


def test_money_is_heard_as_the_amount_that_was_written():
    rng = random.Random(1)
    for _ in range(400):
        cents = random_number(rng) * rng.choice((1, -1))
        digits = f"{Decimal(abs(cents)) / 100:,.2f}".translate(str.maketrans(",.", ".,"))
        said = pronounced(f"{'-' * (cents < 0)}R$ {digits}", "pt-br")
        parts = re.fullmatch(r"(menos )?(?:(.+) rea(?:l|is))?(?:(.+) centavos?)?", said).groups("")
        assert (100 * value_of(parts[1]) + value_of(parts[2])) * (-1 if parts[0] else 1) == cents, said


def test_a_count_is_heard_as_written_and_agrees_with_its_noun():
    rng = random.Random(2)
    for _ in range(400):
        count = random_number(rng) + 2
        said = pronounced(f"{count:,} notas".replace(",", "."), "pt-br").removesuffix(" notas")
        assert value_of(said) == count
        assert not re.search(r"\b(um|dois|\w+entos)\b", re.split("lhão|lhões", said)[-1]), said


def test_any_text_comes_out_as_words_and_punctuation_only():
    rng = random.Random(3)
    for _ in range(600):
        text = "".join(rng.choice(rng.choice((WRITTEN, SCRAPS, SCRAPS))) for _ in range(rng.randint(1, 8)))
        for sentence in sentences_of(text):
            said = pronounced(sentence, "pt-br")
            assert all(sign.isalpha() or sign in " .,;:!?…'-" for sign in said), (text, said)
            assert said or not any(sign.isdecimal() for sign in sentence), text
            assert not set(pronounced(sentence, "en-us")) & set("[]<>\x00\x01"), text


def test_cutting_loses_nothing_and_never_parts_an_amount():
    rng = random.Random(4)
    words = ["cliente", "Alfa Ltda.", "R$ 1,2 milhão", "da loja", "fim.", "Então", "assim,", "x" * 300]
    for _ in range(200):
        text = " ".join(rng.choices(words, (20, 2, 9, 20, 1, 2, 1, 0.1), k=rng.randint(1, 120)))
        pieces = sentences_of(text)
        assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
        assert all(0 < len(piece) <= LONGEST for piece in pieces)
        assert sum(piece.count("R$ 1,2 milhão") for piece in pieces) == text.count("R$")
