"""Engines know English figures, dates and symbols. These are the forms that they get wrong."""

import re

SYMBOLS = "'-%$€£&+=/@°"

_REAIS = re.compile(r"(-?)R\$ ?(\d+(?:[,.]\d+)*(?: (?:thousand|million|billion))?)")
_CONSTANT = re.compile(r"\b[A-Z]+(?:_[A-Z]+)+\b")


def say_reais(text: str) -> str:
    return _REAIS.sub(lambda found: f"{'minus ' * bool(found[1])}{found[2].removesuffix('.00')} reais", text)


def say_constants(text: str) -> str:
    return _CONSTANT.sub(lambda found: found[0].lower(), text)


def say_comparisons(text: str) -> str:
    return text.replace("<", " less than ").replace(">", " more than ").replace("×", " times ")


RULES = (say_reais, say_constants, say_comparisons)
