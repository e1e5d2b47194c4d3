"""Reads `.env`, however it was saved, and lets no line pass unread."""

import os
import re
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from backend.core.errors import BadConfiguration

NAME = re.compile(r"[\w.-]+", re.ASCII)
HUB_PREFIX = "HF_"


def read_env_file(path: Path) -> dict[str, str]:
    """What the file sets and the environment does not, by upper-case name. Raises BadConfiguration."""
    if not path.exists() or path.is_dir():  # A virtual environment may be called .env too.
        return {}
    text = _text_of(path)
    for binding in parse_stream(StringIO(text)):
        if _is_malformed(binding):
            raise BadConfiguration(f"Line {_line_of(binding)} of {path} is not written as NAME=value.")
    taken = {name.upper() for name, value in os.environ.items() if value}
    values = dotenv_values(stream=StringIO(text))
    return {name.upper(): value for name, value in values.items() if value and name.upper() not in taken}


def export_hub_variables(values: dict[str, str]) -> None:
    """The model hub's library reads the environment alone, when it is first imported."""
    os.environ.update({name: value for name, value in values.items() if name.startswith(HUB_PREFIX)})


def _text_of(path: Path) -> str:
    from backend.core.text import decoded  # Brings Beautiful Soup.

    try:
        return decoded(path.read_bytes()).replace("\r\n", "\n")
    except OSError as error:
        raise BadConfiguration(f"{path} cannot be read: {error.strerror}.") from error


def _is_malformed(binding: Binding) -> bool:
    return binding.error or (binding.key is not None and not NAME.fullmatch(binding.key))


def _line_of(binding: Binding) -> int:
    """The parser counts from the blank lines before it."""
    text, first_line = binding.original
    return first_line + text.removesuffix(text.lstrip()).count("\n")
