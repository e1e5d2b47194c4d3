import pytest

from backend.understanding.schema.glued import unglued


@pytest.mark.parametrize(
    "pieces", ["dt emissao", "vlr tot", "cod cli", "valor total", "data cadastro", "qtd sobra", "peso kg"]
)
def test_a_glued_name_is_parted(pieces):
    assert unglued(pieces.replace(" ", "")) == tuple(pieces.split())


@pytest.mark.parametrize("word", ["materiais", "numerador", "categoria", "produtor", "stadium", "password"])
def test_a_word_stays_whole(word):
    assert unglued(word) == (word,)
