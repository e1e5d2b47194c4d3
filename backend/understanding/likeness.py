"""How near a spoken word is to a word in the database."""

import re
from functools import lru_cache

from backend.language.pt.concepts import concept, is_verb, plain_form
from backend.language.pt.morphology import fold, root
from backend.language.pt.vocabulary import CONCEPTS, folded
from backend.understanding import costs

_OCCUPATION = re.compile("(ista|(?<=iatr)a|(?<=olog)[oa]|euta)s?$")
_stands_for = {fold(word): folded(entry) for word, entry in CONCEPTS["stands_for"].items()}
_values_for = {fold(word): folded(entry) for word, entry in CONCEPTS["stands_for_values"].items()}


@lru_cache(maxsize=50_000)
def spoken_keys(word: str, *, of_values: bool = False) -> dict[str, float]:
    """The keys to look a spoken word up by, each with its cost. Values allow less latitude than names."""
    keys = {f"start:{word[:size]}": costs.SHORTENED for size in range(3, len(word) - 1) if not of_values}
    others = (_values_for if of_values else _stands_for).get(concept(word), ())
    keys |= {f"concept:{other}": costs.STANDS_FOR for other in others}
    if of_values:  # an "economista" is in Economia
        keys[f"word:{plain_form(_OCCUPATION.sub('ia', word))}"] = costs.SYNONYM
    # Two nouns with one root (médico, medicamento) need not be related; a verb and its noun are.
    keys[f"{'root' if is_verb(word) else 'verb'}:{root(word)}"] = costs.SAME_ROOT
    return keys | {f"concept:{concept(word)}": costs.SYNONYM, f"word:{plain_form(word)}": costs.SAME_WORD}
