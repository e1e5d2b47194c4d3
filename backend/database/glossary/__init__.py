"""The glossary file: what people call things, and what must stay out of sight."""

import re
import unicodedata
from collections.abc import Hashable
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, field_validator, model_validator

from backend.core.errors import BadConfiguration
from backend.core.text import decoded

PROBLEMS = {
    "extra_forbidden": "is not a known key",
    "missing": "is missing",
    "model_type": "must be a mapping of keys to values",
    "dict_type": "must be a mapping of keys to values",
    "tuple_type": "must be a list",
    "string_type": "must be text",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
}
MAX_INSTRUCTIONS_CHARS = 2_000
MONTHS = {f"{month:{width}}": month for month in range(1, 13) for width in ("d", "02d")}
CODE_FENCE = re.compile(r"^```.*", re.MULTILINE)


def _as_texts(value: object) -> object:
    if isinstance(value, str):
        return [value] if value.strip() else []
    return [] if value is None else value


def _as_month(value: object) -> int:
    if str(value) not in MONTHS:
        raise ValueError("must be a month's number, from 1 to 12")
    return MONTHS[str(value)]


Texts = Annotated[tuple[str, ...], BeforeValidator(_as_texts)]
Month = Annotated[int, BeforeValidator(_as_month)]
ColumnFormat = Literal[
    "yyyymmdd", "dd/mm/yyyy", "epoch", "epoch_ms", "utc", "text_number", "cents", "list", "balance", "plain"
]
MetricFormat = Literal["money", "percent", "number"]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _skip_blanks(cls, given: object) -> object:
        """A key with nothing after it counts as absent, but for `hidden`, where a guess could leak."""
        if not isinstance(given, dict):
            return {} if given is None else given
        optional = cls.model_fields.keys() - {"hidden"}
        return {key: value for key, value in given.items() if value is not None or key not in optional}


class ColumnEntry(_Entry):
    synonyms: Texts = ()
    description: str = ""
    values: dict[str, Texts] = {}
    format: ColumnFormat | None = None
    unit: str = ""
    currency: str = ""  # an ISO code, or the column of this table that holds one
    hidden: bool = False

    @field_validator("values")
    @classmethod
    def _no_stray_hidden(cls, values: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        """Indented one step too far, `hidden: true` would pass for a code and hide nothing."""
        if "true" in map(str.lower, values.get("hidden", ())):
            raise ValueError("holds hidden, which belongs beside values")
        return values


class TableEntry(_Entry):
    synonyms: Texts = ()
    description: str = ""
    date: str | None = None
    where: str | None = None
    columns: dict[str, ColumnEntry] = {}
    hidden: bool = False


class MetricEntry(_Entry):
    sql: str
    where: str | None = None
    synonyms: Texts = ()
    description: str = ""
    date: str | None = None
    format: MetricFormat | None = None


class FilterEntry(_Entry):
    sql: str
    synonyms: Texts = ()
    description: str = ""


class ExampleEntry(_Entry):
    question: str
    sql: str


class Glossary(_Entry):
    tables: dict[str, TableEntry] = {}
    metrics: dict[str, MetricEntry] = {}
    filters: dict[str, FilterEntry] = {}
    joins: Texts = ()
    examples: tuple[ExampleEntry, ...] = ()
    instructions: str = ""
    fiscal_year_start: Month | None = None

    @field_validator("instructions")
    @classmethod
    def _fits_a_prompt(cls, instructions: str) -> str:
        if len(instructions) > MAX_INSTRUCTIONS_CHARS:
            raise ValueError(f"is longer than {MAX_INSTRUCTIONS_CHARS:,} characters")
        return instructions


class _TextLoader(yaml.BaseLoader):
    """Reads every scalar as text: to YAML the codes NO, ON and 01 would be false, true and 1."""

    def construct_scalar(self, node: Any) -> Any:
        is_blank = node.style is None and node.value in ("", "~", "null")
        return None if is_blank else super().construct_scalar(node)

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Hashable, Any]:
        """A repeated key would silently replace the first, and with it a `hidden`."""
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} appears twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_glossary(path: Path) -> Glossary:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise BadConfiguration(f"The glossary {path.name} cannot be read: {error.strerror}.") from error
    return parse_glossary(decoded(content))


def parse_glossary(text: str) -> Glossary:
    try:
        return Glossary.model_validate(yaml.load(_tidied(text), _TextLoader))
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        fault = "indent with spaces, not tabs" if r"'\t'" in str(error.problem) else error.problem
        raise BadConfiguration(f"The glossary is not valid YAML{line}: {fault}.") from error
    except yaml.YAMLError as error:
        raise BadConfiguration("The glossary is not a text file.") from error
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "the file"
        said = PROBLEMS.get(problem["type"], problem["msg"].removeprefix("Value error, "))
        raise glossary_error(place, said.replace("Input should be", "must be")) from error
    except (OverflowError, RecursionError, ValueError) as error:  # a bad escape, or endless nesting
        raise BadConfiguration("The glossary is not valid YAML.") from error


def glossary_error(place: str, problem: str) -> BadConfiguration:
    return BadConfiguration(f"In the glossary, {place} {problem.removesuffix('.')}.")


def _tidied(text: str) -> str:
    """Without what pasting brings along. A no-break space or a loose accent would match no stored value."""
    return CODE_FENCE.sub("", unicodedata.normalize("NFC", text).replace("\xa0", " "))
