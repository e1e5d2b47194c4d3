"""Reads breakdowns: "por cliente", "em cada cidade", "mês a mês"."""

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.query.calendar import part_of
from backend.query.model import Bucket, Case, DatePart
from backend.understanding.meanings import GrainRef
from backend.understanding.planner.dates import default_date, named_date, require_grain
from backend.understanding.planner.items import Bands, Field, Item
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Reason, Unplannable

Group = str | Column | Bucket | Case  # a table, by its name, groups by its rows


def read_groups(sentence: Sentence) -> list[Group]:
    groups = [group for cue in sentence.cues("by") for group in _groups_after(sentence, cue)]
    for item, ref in sentence.of(GrainRef):
        if ref.series:
            average = sentence.cue_before(item, "average")
            if average and not sentence.operand(sentence.right_before(average)):
                raise Unplannable(Reason.SECOND_STAGE)  # "a média mensal" is an average of monthly totals
            groups.append(_bucket(sentence, ref.grain))
            sentence.take(item)
    return list(dict.fromkeys(groups))


def _groups_after(sentence: Sentence, cue: Item) -> list[Group]:
    """One "por" may open several: "por cidade e mês"."""
    item = sentence.after(cue, ("by", "name"))
    is_an_echo = item is None and sentence.tokens[cue.end - 1].word != "por"  # "quantos de cada"
    is_a_means = item and (item.condition or item.cue == "count")  # "enviado por correio"
    if is_an_echo or (is_a_means and sentence.word(cue) == "por"):
        sentence.take(cue)
        return []
    groups = []
    joint: Item | None = cue
    while item and (group := as_group(sentence, item)):
        groups.append(group)
        next_joint = sentence.cue_after(item, "and")
        sentence.take(joint, item)
        joint = next_joint
        item = sentence.right_after(joint) if joint else None
        if sentence.operand(item):
            break
    return groups


def as_group(sentence: Sentence, item: Item) -> Group | None:
    if isinstance(item.meaning, GrainRef):
        return _bucket(sentence, item.meaning.grain)
    if isinstance(item.meaning, Bands):
        return item.meaning.case
    schema, column = sentence.schema, item.attribute
    if column is None:
        return item.table
    if column.is_date:
        words = {token.word for token in sentence.tokens[item.start : item.end]}
        if words <= {"hora", "horario"}:
            require_grain(sentence, column, "hour")
            return part_of(column, "hour", schema.catalog.dialect)
        return Bucket(column, "day") if words & {"data", "dia"} else None
    if schema.is_quantity(column) and not column.profile.complete:
        return None
    return column.table if schema.is_name(column) and column.profile.unique else column


def table_grouped(group: Group | None) -> str | None:
    return group if isinstance(group, str) else None


def shown_for(schema: Schema, *groups: Group) -> tuple[Field, ...]:
    fields: list[Field] = []
    for group in groups:
        fields += identity(group, schema) if isinstance(group, str) else [group]
    return tuple(fields)


def identity(table: str, schema: Schema) -> list[Column]:
    """What tells a table's rows apart for a person: the name, with the key where two share one."""
    name = schema.name_column(table)
    if name is None:
        raise Unplannable(Reason.NO_SUBJECT)
    surnames = [column for column in schema.catalog[table].columns if schema.is_surname(column)]
    is_enough = name.profile.unique or name.primary_key
    return [name, *surnames[:1], *([] if is_enough else schema.row_key(table))]


def _bucket(sentence: Sentence, grain: DatePart) -> Bucket | Column:
    column = named_date(sentence) or default_date(sentence)
    sentence.dates.append(column)
    require_grain(sentence, column, grain)
    return (
        column
        if not column.is_date and sentence.schema.grain(column) == grain
        else part_of(column, grain, sentence.schema.catalog.dialect)
    )
