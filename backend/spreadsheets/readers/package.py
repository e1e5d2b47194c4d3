"""The XML inside an XLSX file."""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

Place = tuple[int, int]  # row and column, from 0
WORKBOOK = "xl/workbook.xml"
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)


class Package:
    def __init__(self, data: bytes) -> None:
        self.archive = ZipFile(BytesIO(data))
        self.names = set(self.archive.namelist())
        self.book = self.xml(WORKBOOK)
        links = self._links(WORKBOOK)
        self.sheet_parts = {
            sheet.get("name", ""): part
            for sheet in self.book.iter("{*}sheet")
            if (part := links.get(str(sheet.xpath("string(@*[local-name()='id'])"))))
        }

    def xml(self, part: str) -> etree._Element:
        return etree.fromstring(self.archive.read(part), _PARSER)

    def captions(self, sheet_name: str) -> list[str]:
        """The text boxes over a sheet, where a title may give the scale of its figures."""
        parts = self._links(self.sheet_parts[sheet_name]).values()
        drawings = [self.xml(part) for part in parts if "/drawing" in part and part.endswith(".xml")]
        paragraphs = (paragraph for drawing in drawings for paragraph in drawing.iter("{*}p"))
        return ["".join(run.text or " " for run in line.iter("{*}t", "{*}br")) for line in paragraphs]

    def with_parts(self, replaced: dict[str, bytes]) -> bytes:
        with ZipFile(content := BytesIO(), "w") as copy:
            for name in self.names:
                copy.writestr(name, replaced.get(name) or self.archive.read(name))
        return content.getvalue()

    def _links(self, part: str) -> dict[str, str]:
        folder, name = posixpath.split(part)
        if (listing := f"{folder}/_rels/{name}.rels") not in self.names:
            return {}
        targets = {
            link.get("Id", ""): posixpath.join(folder, link.get("Target", "")) for link in self.xml(listing)
        }
        paths = {key: posixpath.normpath(target).lstrip("/") for key, target in targets.items()}
        return {key: path for key, path in paths.items() if path in self.names}


def cells_in(content: bytes) -> Iterator[tuple[Place, etree._Element]]:
    """Each cell of a sheet. Rows and cells may leave their position unsaid."""
    line = 0
    for _, row in etree.iterparse(BytesIO(content), tag="{*}row", resolve_entities=False):
        line, column = int(row.get("r", line + 1)), -1
        for cell in row:
            reference = cell.get("r")
            column = column_number(reference.rstrip("0123456789")) if reference else column + 1
            yield (line - 1, column), cell
        row.clear()


def column_number(letters: str) -> int:
    return ord(letters[-1]) - ord("A") + (26 * (column_number(letters[:-1]) + 1) if letters[1:] else 0)
