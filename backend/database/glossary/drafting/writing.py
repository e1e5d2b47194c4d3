"""A draft as a file: the glossary in force, whole, with the proposals around it."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from backend.database.catalog import Catalog, Column, Kind
from backend.database.glossary import Glossary
from backend.database.glossary.drafting import Draft, Entry, Proposal
from backend.database.glossary.drafting.merging import stated_tables

MAX_CODES = 20
MAX_CODE_LENGTH = 4
WIDTH = 110
HEADER = """\
## A draft glossary. It keeps all that the glossary in force says. Check the rest, whose source is beside it.
## A line that starts with a single # is a draft, and binds nobody until you delete that # and its space.
## Say what a blank code means, as in  AB: aberta.  Add  hidden: true  to what must never be read."""
TRIALS = {"metric": "{:,.2f}", "filter": "{:,.0f} rows", "join": "{:g}% of rows find their match"}


class _OneLine(yaml.SafeDumper):
    """Escapes line breaks, so that stored text cannot break out of a comment, and leaves SQL legible."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, '"' if "'" in value or not value.isprintable() else style)


def draft_text(draft: Draft, glossary: Glossary, catalog: Catalog) -> str:
    """YAML that loads as it is."""
    stated = glossary.model_dump(mode="json", exclude_defaults=True)
    stated.pop("tables", None)
    lines = [HEADER, *(line for note in draft.notes for line in _remark(note))]
    lines += ["tables:", *_indented(_tables(draft, stated_tables(glossary, catalog), catalog))]
    for kind in ("metric", "filter", "join"):
        proposals = [proposal for proposal in draft.proposals if proposal.kind == kind]
        lines += [f"{kind}s:", *_indented(_section(stated.pop(f"{kind}s", {}), proposals))]
    rest = yaml.safe_dump(stated, allow_unicode=True, sort_keys=False, width=WIDTH) if stated else ""
    return "\n".join([*lines, rest])


def _tables(draft: Draft, stated: dict[str, Entry], catalog: Catalog) -> Iterator[str]:
    proposed = {(proposal.table, proposal.column): proposal for proposal in draft.proposals}
    keys = {column for relation in catalog.relations for pair in relation.pairs for column in pair}
    for name in dict.fromkeys([*stated, *draft.tables]):
        entry = dict(stated.get(name, {}))
        said = entry.pop("columns", {})
        columns = {column.name: column for column in catalog[name].columns} if name in draft.tables else {}
        yield from _entry(name, entry, proposed.get((name, "")))
        lines: list[str] = []
        for key in dict.fromkeys([*columns, *said]):
            codes = _codes(columns[key]) if key in columns and columns[key] not in keys else []
            if key in said or codes or (name, key) in proposed:
                lines += _entry(key, said.get(key, {}), proposed.get((name, key)), codes)
        yield from _indented(["columns:", *_indented(lines)] if lines else ())


def _entry(name: str, stated: Entry, proposal: Proposal | None, codes: Iterable[str] = ()) -> Iterator[str]:
    entry = dict(proposal.entry if proposal else stated)
    meanings = entry.pop("values", {})
    yield f"{_flow(name)}:  # {proposal.source}" if proposal else f"{_flow(name)}:"
    yield from _indented(_pairs(entry))
    explained = {code.strip().lower() for code in meanings}
    meanings = meanings | {code: [] for code in codes if code.lower() not in explained}
    guessed = proposal.guessed_codes if proposal else ()
    lines = [("# " if code in guessed else "") + _pair(code, words) for code, words in meanings.items()]
    yield from _indented(["values:", *_indented(lines)] if lines else ())


def _section(stated: dict[str, Entry] | list[str], proposals: list[Proposal]) -> Iterator[str]:
    for name in stated:
        yield from _entry(name, stated[name], None) if isinstance(stated, dict) else [f"- {_flow(name)}"]
    if proposals:
        yield "## Draft: each was run once. Uncomment those that are right."
    for proposal in proposals:
        trial = f"# {proposal.source}; trial: {TRIALS[proposal.kind].format(proposal.figure)}"
        heading = f"- {_flow(proposal.name)}" if proposal.kind == "join" else f"{_flow(proposal.name)}:"
        yield from (f"# {line}" for line in (f"{heading}  {trial}", *_indented(_pairs(proposal.entry))))


def _codes(column: Column) -> list[str]:
    """A few short values that repeat. Numbers count only when they are single digits."""
    profile = column.profile
    if not profile.complete or profile.unique or column.primary_key or len(profile.values) > MAX_CODES:
        return []
    codes = sorted({str(value).strip() for value in profile.values})
    longest = {Kind.TEXT: MAX_CODE_LENGTH, Kind.INTEGER: 1}.get(column.kind, 0)
    return codes if codes[1:] and all(len(code) <= longest and code.isalnum() for code in codes) else []


def _pairs(entry: Entry) -> Iterator[str]:
    return (_pair(key, value) for key, value in entry.items())


def _pair(key: str, value: object) -> str:
    return f"{_flow(key)}: {_flow(value)}"


def _flow(value: object) -> str:
    text = yaml.dump([value], Dumper=_OneLine, default_flow_style=True, allow_unicode=True, width=math.inf)
    return text.strip()[1:-1]


def _remark(note: str) -> list[str]:
    plain = "".join(letter if letter.isprintable() else " " for letter in note)
    return textwrap.wrap(plain, WIDTH, initial_indent="## ", subsequent_indent="##   ")


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)
