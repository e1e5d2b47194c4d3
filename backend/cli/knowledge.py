"""`prosa knowledge`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from backend.config import get_settings
from backend.core.errors import BadInput

if TYPE_CHECKING:
    from backend.services.knowledge_service import Document, KnowledgeService, Upload

_HIDDEN = (".", "~$")  # Word leaves a `~$` file beside each open document.

_audience_option = click.option(
    "--audience",
    multiple=True,
    help="Who reads it despite a row filter: everyone, key:NAME or jwt:SUBJECT. May be repeated.",
)


@click.group()
def knowledge() -> None:
    """Manage the documents that Prosa answers from. A running server sees each change at once."""


@knowledge.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--title", help="For a single file: in place of its own title, or its name.")
@_audience_option
def add(paths: Sequence[Path], title: str | None, audience: Sequence[str]) -> None:
    """Add files and folders of txt, md, pdf, docx, html or question-and-answer CSV.

    A new version of a file replaces the old.
    A file that cannot be read is reported, the others are added, and the exit status is 1.
    """
    files = list(dict.fromkeys(file for path in paths for file in _files_in(path)))
    if not files:
        raise click.UsageError("There are no files to add.")
    if title and len(files) > 1:
        raise click.UsageError("--title takes a single file.")
    refused = 0
    with _service() as service:
        for file, name in zip(files, _names_of(files), strict=True):
            try:
                upload = service.add_file(name, _content(file), title, audience or None)
                _report(file, upload)
                if upload.replaced:
                    click.echo(f"{click.format_filename(file)}: Replaced its earlier version.", err=True)
            except BadInput as error:
                click.echo(f"{click.format_filename(file)}: {error.message}", err=True)
                refused += 1
    if refused:
        raise click.ClickException(f"{refused} of {len(files)} files could not be added.")


@knowledge.command("list")
def list_documents() -> None:
    """Print each document's id, title and number of passages, and its audience if it has one."""
    with _service() as service:
        for document in service.documents():
            click.echo(_described(document))


@knowledge.command()
@click.argument("document_id", metavar="ID", type=int)
def show(document_id: int) -> None:
    """Print a document's text as Prosa read it."""
    with _service() as service:
        click.echo(service.text_of(document_id))


@knowledge.command()
@click.argument("document_id", metavar="ID", type=int)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--title", help="A new title.")
@_audience_option
def replace(document_id: int, file: Path, title: str | None, audience: Sequence[str]) -> None:
    """Give a document the content of FILE."""
    with _service() as service:
        _report(file, service.replace_file(document_id, file.name, _content(file), title, audience or None))


@knowledge.command()
@click.argument("document_id", metavar="ID", type=int)
@click.argument("audience", nargs=-1, required=True)
def share(document_id: int, audience: Sequence[str]) -> None:
    """Set who reads a document despite a row filter: everyone, some key:NAME or jwt:SUBJECT, or internal."""
    with _service() as service:
        click.echo(_described(service.share(document_id, audience)))


@knowledge.command()
@click.argument("document_id", metavar="ID", type=int)
def delete(document_id: int) -> None:
    """Delete a document."""
    with _service() as service:
        service.delete(document_id)
    click.echo(f"Deleted document {document_id}.")


@knowledge.command()
@click.argument("question")
@click.option("-k", default=3, show_default=True, type=click.IntRange(min=1), help="How many passages.")
def search(question: str, k: int) -> None:
    """Print the passages that match best, and whether an answer would use each."""
    with _service() as service:
        found, used = service.search(question, k), service.relevant(question, k)
    for passage in found:
        verdict = "relevant" if passage in used else "not used"
        click.echo(f"{passage.document_id}\t{passage.title}\t{verdict}\n{passage.text}\n")
    if not found:
        click.echo("No passage has any of those words.", err=True)


@contextmanager
def _service() -> Iterator["KnowledgeService"]:
    from backend.services.container import Services

    with closing(Services(get_settings())) as services:
        services.seed_demo_documents()
        yield services.knowledge


def _files_in(path: Path) -> list[Path]:
    """A folder gives its files at any depth, without the hidden ones."""
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(part.startswith(_HIDDEN) for part in file.relative_to(path).parts)
    ]


def _names_of(files: Sequence[Path]) -> list[str]:
    """Files of one name that are added together are not versions of each other, so their paths name them."""
    uses = Counter(file.name.casefold() for file in files)
    return [file.name if uses[file.name.casefold()] == 1 else str(file.resolve()) for file in files]


def _content(file: Path) -> bytes:
    from backend.knowledge.readers import MAX_FILE_BYTES

    try:
        with file.open("rb") as opened:
            return opened.read(MAX_FILE_BYTES + 1)  # Enough for the reader to refuse it.
    except OSError as error:
        raise BadInput(f"The file could not be read: {error.strerror}.") from error


def _report(file: Path, upload: "Upload") -> None:
    click.echo(_described(upload))
    for warning in upload.warnings:
        click.echo(f"{click.format_filename(file)}: {warning}", err=True)


def _described(document: "Document") -> str:
    size = f"{document.passages} passage{'s' * (document.passages > 1)}"
    return f"{document.id}\t{document.title}\t{size}\t{' '.join(document.audience)}".rstrip()
