"""Reads breakdowns: "por cliente", "em cada cidade", "mês a mês"."""

from backend.datasource.catalog import Column
from backend.understanding.evidence import GrainRef
from backend.understanding.plan import Bucket, Field, Unplannable
from backend.understanding.planner.dates import default_date, named_date, require_grain
from backend.understanding.planner.sentence import Filter, Item, Sentence
from backend.understanding.schema import Grain, Schema

Group = str | Column | Bucket  # a table, by its name, groups by its rows


def read_groups(sentence: Sentence) -> list[Group]:
    groups: list[Group] = []
    for cue in sentence.cues("by"):
        item = sentence.after(cue, ("by", "name"))
        is_an_echo = item is None and sentence.tokens[cue.end - 1].word != "por"
        if is_an_echo or (item and isinstance(item.meaning, Filter)):  # "quantos de cada", "pago por boleto"
            sentence.take(cue)
            continue
        joint: Item | None = cue
        while item and joint and (group := as_group(sentence, item)):
            groups.append(group)
            next_joint = sentence.after(item, ())
            sentence.take(joint, item)
            joint = next_joint if next_joint and next_joint.cue == "and" else None
            item = joint and sentence.after(joint, ())
            item = None if sentence.operand(item) else item
    for item, ref in sentence.of(GrainRef):
        if ref.series:
            if (
                (before := sentence.before(item, ()))
                and before.cue == "average"
                and not sentence.operand(sentence.before(before, ()))
            ):
                raise Unplannable  # "a média mensal" is an average of monthly totals
            groups.append(bucket(sentence, ref.grain))
            sentence.take(item)
    return list(dict.fromkeys(groups))


def as_group(sentence: Sentence, item: Item) -> Group | None:
    if isinstance(item.meaning, GrainRef):
        return bucket(sentence, item.meaning.grain)
    column = item.column
    if column is None or item.is_verb:
        return item.table
    if column.is_date:
        words = {token.word for token in sentence.tokens[item.start : item.end]}
        return Bucket(column, "day") if words & {"data", "dia"} else None
    if sentence.schema.is_quantity(column) and not column.profile.complete:
        return None
    return (
        column.table
        if column == sentence.schema.name_column(column.table) and column.profile.unique
        else column
    )


def bucket(sentence: Sentence, grain: Grain) -> Bucket | Column:
    column = named_date(sentence) or default_date(sentence)
    sentence.dates.append(column)
    require_grain(sentence, column, grain)
    return column if not column.is_date and sentence.schema.grain(column) == grain else Bucket(column, grain)


def fields_of(group: Group, schema: Schema) -> list[Field]:
    return list(identity(group, schema)) if isinstance(group, str) else [group]


def identity(table: str, schema: Schema) -> list[Column]:
    """What tells a table's rows apart for a person: the name, with the key where two share one."""
    name = schema.name_column(table)
    if name is None:
        raise Unplannable
    surnames = [column for column in schema.catalog[table].columns if "sobrenome" in schema.concepts(column)]
    is_enough = name.profile.unique or name.primary_key
    return [name, *surnames[:1], *([] if is_enough else schema.catalog[table].primary_key)]
