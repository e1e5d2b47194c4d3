"""The file of row filters."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, Field, ValidationError, field_validator
from sqlglot import exp

from backend.access.conditions import parse_condition


class Policy(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    filters: dict[str, str] = Field(min_length=1)  # table to SQL condition, with `{claim}` placeholders
    shared: tuple[str, ...] = ()  # tables that everyone sees whole
    unfiltered_roles: frozenset[str] = frozenset()
    keys: dict[str, dict[str, Any]] = {}  # an API key's name to its claims

    @field_validator("filters", mode="before")
    @classmethod
    def _false_is_sql(cls, filters: object) -> object:
        """YAML reads a bare FALSE or TRUE as a boolean."""
        if not isinstance(filters, dict):
            return filters
        return {table: str(sql) if isinstance(sql, bool) else sql for table, sql in filters.items()}

    def conditions(self) -> list[exp.Expr]:
        """As read before the database's dialect is known. Raises ValueError."""
        return [_in_either_dialect(table, template) for table, template in self.filters.items()]


def load_policy(path: Path) -> Policy:
    """Raises ValueError."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        _refuse_repeats(yaml.compose(text, yaml.SafeLoader))
        policy = Policy.model_validate(yaml.safe_load(text) or {})
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise ValueError(f"the file cannot be read as YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, problem['loc'])) or 'the file'}: {problem['msg']}") from error
    policy.conditions()
    return policy


def _refuse_repeats(node: yaml.Node | None) -> None:
    """YAML would keep the last of two filters on one table, and say nothing."""
    if isinstance(node, yaml.MappingNode):
        names = [name.value for name, _ in node.value]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{repeated[0]} is named twice")
        for _, value in node.value:
            _refuse_repeats(value)


def _in_either_dialect(table: str, template: str) -> exp.Expr:
    try:
        return parse_condition(template, "postgres")
    except ValueError:
        try:
            return parse_condition(template, "sqlite")
        except ValueError as error:
            raise ValueError(f"the filter of {table}: {error}") from error
