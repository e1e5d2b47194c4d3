"""In a CSV, a row of another length than its header may have values under the wrong names."""

from backend.core.errors import BadInput
from backend.spreadsheets.labels import mentions_total
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.notes import lines


def check_field_counts(block: Block) -> None:
    width = max(len(row.cells) for row in block.header)
    named = max(max(row.filled) for row in block.header) + 1
    longer = [row for row in block.rows if len(row.cells) > width]
    shorter = [r.line for r in block.rows if len(r.cells) < named and not any(map(mentions_total, r.cells))]
    if overflowing := [row.line for row in longer if max(row.filled) >= named]:
        raise BadInput(
            f"The header on line {block.header[0].line} has {width} fields, and there are more on "
            f"{lines(overflowing)}. Put quotes around a value that holds the separator, or name the "
            "extra column. If that is not the header, pass --header-row."
        )
    warn = block.notes.warnings.append
    if 0 < len(longer) < len(block.rows) / 2:
        warn(f"One separator too many on {lines([row.line for row in longer])}: check that no value moved.")
    if shorter:
        warn(f"Fewer fields than the header on {lines(shorter)}: the last are left empty.")
