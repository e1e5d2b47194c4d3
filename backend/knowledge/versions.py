"""Tells a file's new version, which replaces the old, from another file of the same name."""

from collections.abc import Sequence
from dataclasses import replace

from backend.core.errors import BadInput
from backend.knowledge.audience import EVERYONE
from backend.knowledge.outline import first_heading
from backend.knowledge.terms import terms
from backend.store.documents import Draft, Namesake

# Two versions share at least this much of the shorter one's words, if it has enough of them to tell.
_LEAST_SHARED, _ENOUGH_TERMS = 0.25, 20
_CHARS_COMPARED = 100_000


class NameTaken(BadInput):
    code = "name_taken"
    http_status = 409


def placed(draft: Draft, namesakes: Sequence[Namesake], *, is_titled: bool) -> tuple[Draft, int | None]:
    """The draft, and the id of its earlier version. Raises NameTaken where a guess could lose or leak.

    `is_titled` says that the user chose the title, which sets the file apart from those under another.
    """
    audience = draft.audience or ()
    rivals = [
        other
        for other in namesakes
        if (other.title == draft.title or not is_titled) and not _are_for_others(audience, other.audience)
    ]
    alike = [other for other in rivals if other.audience == audience]
    alike = [other for other in alike if other.title == draft.title] or alike
    if not rivals:
        return draft, None
    if not alike:
        raise _taken(rivals, "another audience. To replace it, send the file with that audience")
    if len(alike) > 1:
        raise _taken(alike, "could each be its old version. Replace one by its id")
    earlier = alike[0]
    if not (is_titled or _share_a_subject(draft, earlier)):
        raise _taken(alike, "another subject. To lose that text, replace it by its id")
    keeps_its_title = not is_titled and earlier.title != first_heading(earlier.text)
    return replace(draft, title=earlier.title if keeps_its_title else draft.title), earlier.id


def _are_for_others(one: Sequence[str], other: Sequence[str]) -> bool:
    """As each client's own `contrato.pdf` is."""
    return bool(one and other) and EVERYONE not in {*one, *other} and set(one).isdisjoint(other)


def _share_a_subject(draft: Draft, earlier: Namesake) -> bool:
    shorter, longer = sorted((set(terms(each.text[:_CHARS_COMPARED])) for each in (draft, earlier)), key=len)
    can_tell = len(shorter) >= _ENOUGH_TERMS or first_heading(draft.text) != first_heading(earlier.text)
    return not can_tell or len(shorter & longer) >= _LEAST_SHARED * len(shorter)


def _taken(namesakes: Sequence[Namesake], cause: str) -> NameTaken:
    ids = ", ".join(str(namesake.id) for namesake in namesakes)
    subject = f"Documents {ids} have" if len(namesakes) > 1 else f"Document {ids} has"
    return NameTaken(f"{subject} this file's name, and {cause}. To add it anyway, give it another title.")
