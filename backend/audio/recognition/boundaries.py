"""Parts words that Whisper ran together.

Spoken Portuguese leans its small words on their neighbours, and says the "e" of "de" and "me" as "i".
Whisper then writes one word that does not exist. Parting it changes no sound.
"""

import re
from collections.abc import Sequence

from backend.language.pt.concepts import is_known
from backend.language.pt.morphology import fold, singular
from backend.language.pt.vocabulary import GRAMMAR, folded
from backend.understanding.grounding.grammar import GRAMMAR_WORDS

# As written when glued, and as they should be.
_LEANING = {"di": "de", "mi": "me", "ti": "te", "qui": "que"}
_HESITATIONS = {"ahn": "ahn,", "an": "ahn,", "hum": "hum,", "un": "hum,"}  # These only open a sentence.
_GRAMMAR_WORDS = GRAMMAR_WORDS.union(*map(folded, GRAMMAR["rewrites"].values()))
_SHORTEST_HOST = 5  # Shorter words turn up inside others by chance.
_BEFORE_TA = re.compile(r"(?!está)([a-zà-ú]{2,})tá")  # Of common words, only "está" ends like this.
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]+(?![\w'’-])")


def part_glued_words(text: str, vocabulary: Sequence[str]) -> str:
    """
    >>> part_glued_words("Miconta quanto há diestoque.", [])
    'Me conta quanto há de estoque.'
    """
    own = {singular(fold(word)) for term in vocabulary for word in term.split()}
    return _WORD.sub(lambda word: _parted(word[0], own, is_first=word.start() == 0), text)


def _parted(word: str, own: set[str], *, is_first: bool) -> str:
    if ends_in_ta := _BEFORE_TA.fullmatch(word):
        return f"{ends_in_ta[1]} tá"
    is_a_name = word[0].isupper() and not is_first
    if is_a_name or _exists(word, own):
        return word
    for glued, small in (_LEANING | _HESITATIONS if is_first else _LEANING).items():
        host = word[len(glued) :]
        if word.lower().startswith(glued) and len(host) >= _SHORTEST_HOST and _exists(host, own):
            return f"{small.capitalize() if word[0].isupper() else small} {host}"
    return word


def _exists(word: str, own: set[str]) -> bool:
    plain = fold(word)
    return plain in _GRAMMAR_WORDS or is_known(plain) or singular(plain) in own
