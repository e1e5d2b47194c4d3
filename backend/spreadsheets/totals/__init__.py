"""Sets aside the rows that add up other rows, which would count everything twice in a sum."""

from collections import defaultdict
from collections.abc import Sequence

from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.totals.search import Doubt, Known, Search


def set_totals_aside(blocks: Sequence[Block]) -> dict[Block, list[Doubt]]:
    """The tables of one file, together: what the figures of one prove holds for the same rows in another.

    Returns the rows that could not be told from records.
    """
    known = Known(defaultdict(set), set())
    for _ in range(2 if len(blocks) > 1 else 1):
        searches: list[Search] = []
        for block in blocks:
            searches.append(Search(block, known, searches[-1] if searches else None))
        for search in searches:
            search.teach(known)
    return {
        block: doubts for block, search in zip(blocks, searches, strict=True) if (doubts := search.apply())
    }
