"""words.yaml, loaded."""

import re
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import yaml

from backend.language.pt.vocabulary import written

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
WORDS: dict[str, Any] = yaml.load(files(__package__).joinpath("words.yaml").read_text("utf-8"), _LOADER)


def word_set(section: str) -> frozenset[str]:
    return frozenset(written(WORDS[section]))


def any_of(forms: Iterable[str]) -> str:
    """A pattern that matches the longest of them."""
    return "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
