"""Finds what "ele" and "dessas" stand for in the conversation."""

from backend.understanding.conversation.memory import Memory, Referent
from backend.understanding.meanings import TableRef
from backend.understanding.planner.inheritance import editable, inherit_period, inherit_rows, subject_of
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable


def has_outward_pronoun(sentence: Sentence, memory: Memory) -> bool:
    """In "os clientes e quanto eles devem" the pronoun needs no earlier question, and is dropped."""
    pronouns = sentence.cues("this", "these")
    if not pronouns:
        return False
    joints = (item for item in sentence.preceding(pronouns[0]) if item.cue == "and")
    follows_its_noun = any(item.table for joint in joints for item in sentence.preceding(joint))
    # With no earlier question, it can only stand for what this one has named.
    has_only_this_question = not memory.question and any(i.condition for i in sentence.preceding(pronouns[0]))
    if follows_its_noun or (has_only_this_question and not _noun_of(sentence, pronouns[0])):
        sentence.take(*pronouns)
        return False
    return True


def resolve_pronouns(sentence: Sentence, memory: Memory) -> None:
    for pronoun in sentence.cues("this"):
        noun = _noun_of(sentence, pronoun)
        referent = _referent(sentence, memory, pronoun, noun)
        sentence.merge(Restriction(referent.match, inherited=True), pronoun, noun)
        sentence.mention(referent.match.column.table)
        if referent != memory.referents[0]:
            sentence.assume(Guess.PRONOUN)
        if last := editable(memory.query):
            inherit_period(sentence, last)
    if plurals := sentence.cues("these"):
        subject = _recall_rows(sentence, memory)
        for pronoun in plurals:
            if _noun_of(sentence, pronoun):
                sentence.take(pronoun)
            elif _owns_something_unnamed(sentence, pronoun):
                raise Unplannable(Reason.FOLLOW_UP)
            else:
                pronoun.meaning = TableRef(subject)
                sentence.mention(subject)


def _owns_something_unnamed(sentence: Sentence, pronoun: Item) -> bool:
    """In "quantos eles têm?" they are the owners, and not what is counted."""
    is_the_subject = sentence.word(pronoun) in ("eles", "elas") and sentence.cue_after(pronoun, "has")
    return bool(is_the_subject and sentence.cue_before(pronoun, "count"))


def _noun_of(sentence: Sentence, pronoun: Item) -> Item | None:
    """As in "desse cliente"."""
    noun = sentence.right_after(pronoun)
    return noun if noun and noun.table and pronoun.touches(noun) else None


def _recall_rows(sentence: Sentence, memory: Memory) -> str:
    """Narrows the sentence to the rows of the last answer, and gives their table."""
    if last := editable(memory.query):
        inherit_rows(sentence, last, memory)
        return subject_of(last, sentence.schema)
    if memory.listed:
        sentence.append(Restriction(memory.listed, inherited=True))
        return memory.listed.column.table
    raise Unplannable(Reason.FOLLOW_UP)


def _referent(sentence: Sentence, memory: Memory, pronoun: Item, noun: Item | None) -> Referent:
    """The latest that fits, but first those that have a column which it asks for, then those that agree."""
    owners = {item.column.table for item in sentence.items if item.column}
    owners = {table for table in owners if not sentence.schema.is_people(table)}

    def unlikeliness(referent: Referent) -> tuple[bool, bool]:
        table = referent.match.column.table
        return table not in owners, not (
            sentence.schema.is_people(table) or _agrees(sentence, pronoun, table)
        )

    for referent in sorted(memory.referents, key=unlikeliness):
        table = referent.match.column.table
        fits = table == noun.table if noun else _may_stand_for(sentence, pronoun, table)
        if fits:
            return referent
    raise Unplannable(Reason.FOLLOW_UP)


def _may_stand_for(sentence: Sentence, pronoun: Item, table: str) -> bool:
    if any(item.table == table for item in sentence.items):
        return False
    # A name has a gender of its own, whatever its table's.
    return sentence.schema.is_named(table) or _agrees(sentence, pronoun, table)


def _agrees(sentence: Sentence, pronoun: Item, table: str) -> bool:
    return sentence.schema.noun(table).feminine == sentence.word(pronoun).endswith("a")
