"""Teaching Prosa: the glossary's entries, their previews and their history. All of it is for ops."""

from typing import Annotated

from fastapi import APIRouter, Query, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from backend.api.dependencies import FOR_OPS, TheCaller, TheServices
from backend.api.downloads import YAML, text_download
from backend.assistant import MAX_QUESTION_CHARS
from backend.database.glossary.entries import Entry, EntryKind
from backend.services.teaching import views
from backend.services.teaching.reading import MAX_FILE_BYTES

router = APIRouter(prefix="/glossary", tags=["glossary"], dependencies=FOR_OPS)

Limit = Annotated[int, Query(ge=1, le=200)]


class EntryList(BaseModel):
    items: list[views.StatedEntry]


class ChangeList(BaseModel):
    items: list[views.ChangeSummary]


class PreviewRequest(BaseModel, str_strip_whitespace=True):
    entry: Entry
    question: str | None = Field(
        default=None, max_length=MAX_QUESTION_CHARS, description="To answer as if the entry were saved."
    )


class ChangeRequest(BaseModel):
    entries: list[Entry] = Field(min_length=1, description="Each replaces what was taught of its subject.")


class DraftRequest(BaseModel):
    tables: list[str] = Field(default=[], max_length=100, description="With none, the main ones.")
    ask_model: bool = Field(default=False, description="Also asks the model at QWEN_API_URL.")


@router.get("/entries")
def list_entries(services: TheServices, kind: Annotated[list[EntryKind] | None, Query()] = None) -> EntryList:
    """The file's and the taught ones, by kind and name."""
    return EntryList(items=services.teaching.entries(kind or ()))


@router.get("/tables")
def list_tables(
    services: TheServices,
    caller: TheCaller,
    q: Annotated[str, Query(max_length=200, description="Part of a table's or a column's name.")] = "",
    limit: Limit = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> views.TableList:
    """The best matches first, then those that the glossary describes, then the most pointed at."""
    return services.teaching.browser(caller).tables(q, limit, offset)


@router.get("/columns")
def list_columns(table: str, services: TheServices, caller: TheCaller) -> views.TableDetail:
    """A table's columns, with sample values and what the glossary says of each."""
    return services.teaching.browser(caller, [table]).table(table)


@router.get("/leads")
def list_leads(services: TheServices, caller: TheCaller) -> views.Leads:
    """The words still not understood, the readings that users picked, and unconfirmed storage habits."""
    return services.teaching.leads(caller)


@router.post("/drafts")
async def draft(
    services: TheServices, caller: TheCaller, request: DraftRequest | None = None
) -> views.Drafts:
    """Proposes entries, and saves none."""
    from backend.services.teaching.drafts import drafts  # Loads the vocabulary.

    request = request or DraftRequest()
    return await drafts(services, caller, request.tables, ask_model=request.ask_model)


@router.post("/preview")
def preview_entry(request: PreviewRequest, services: TheServices, caller: TheCaller) -> views.EntryPreview:
    """Runs an entry's figures, and saves nothing."""
    return services.teaching.preview(caller, request.entry, request.question)


@router.post("/changes")
def make_change(request: ChangeRequest, services: TheServices, caller: TheCaller) -> views.Changed:
    """Saves all the entries or none. They hold from the next question on, for everyone."""
    return services.teaching.change(caller, request.entries)


@router.get("/changes")
def list_changes(services: TheServices, limit: Limit = 50, before: int | None = None) -> ChangeList:
    """Newest first. `before` takes the last id of the previous page."""
    return ChangeList(items=services.teaching.history(limit, before))


@router.post("/changes/{change_id}/undo")
def undo_change(change_id: int, services: TheServices, caller: TheCaller) -> views.Changed:
    """Its entries go back to what they were."""
    return services.teaching.undo(caller, change_id)


@router.get("/export", response_class=StreamingResponse, responses={200: {"content": {YAML: {}}}})
def export_glossary(services: TheServices, caller: TheCaller) -> StreamingResponse:
    """The file's entries and the taught ones, as a file for GLOSSARY_PATH."""
    return text_download("glossary.yaml", YAML, services.teaching.exported(caller))


@router.post("/import")
def import_glossary(file: UploadFile, services: TheServices, caller: TheCaller) -> views.Changed:
    """Lays a YAML file over what was taught, as one change. Nothing stops being hidden."""
    return services.teaching.import_file(caller, file.file.read(MAX_FILE_BYTES + 1))
