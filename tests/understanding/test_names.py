import pytest

from backend.database.schema.glued import unglued
from backend.database.schema.naming import noun_of
from backend.language.pt.cognates import shared_stem


@pytest.mark.parametrize(
    "pieces", ["dt emissao", "vlr tot", "cod cli", "valor total", "data cadastro", "qtd sobra", "peso kg"]
)
def test_a_glued_name_is_parted(pieces):
    assert unglued(pieces.replace(" ", "")) == tuple(pieces.split())


@pytest.mark.parametrize("word", ["materiais", "numerador", "categoria", "produtor", "stadium", "password"])
def test_a_word_stays_whole(word):
    assert unglued(word) == (word,)


@pytest.mark.parametrize(
    ("portuguese", "english"),
    [
        ("inspecoes", "inspections"),
        ("certificados", "certificates"),
        ("protocolo", "protocols"),
        ("prioridade", "priority"),
        ("perimetros", "perimeter"),
        ("frequencia", "frequency"),
    ],
)
def test_cognates_share_a_stem(portuguese, english):
    assert shared_stem(portuguese) == shared_stem(english) is not None


@pytest.mark.parametrize(
    ("portuguese", "english"), [("carta", "cart"), ("transacao", "transport"), ("inspetor", "inspection")]
)
def test_look_alikes_do_not(portuguese, english):
    assert shared_stem(portuguese) is None or shared_stem(portuguese) != shared_stem(english)


@pytest.mark.parametrize(
    ("table", "said"), [("galpoes", ("galpão", "galpões")), ("semeadores", ("semeador", "semeadores"))]
)
def test_a_noun_outside_the_vocabulary_is_inflected(table, said):
    noun = noun_of([table], plural_head=True)
    assert (noun.singular, noun.plural) == said
