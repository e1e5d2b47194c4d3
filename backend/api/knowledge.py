"""The company's documents. Each caller reads and searches those that are meant for them; ops change them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import UploadFile

from backend.api.dependencies import FOR_OPS, TheCaller, TheServices
from backend.assistant import MAX_QUESTION_CHARS
from backend.core.errors import BadInput
from backend.services.knowledge_service import MAX_TITLE_CHARS, Document, KnowledgeService, Passage, Upload

router = APIRouter(prefix="/knowledge", tags=["knowledge"])

MAX_RESULTS = 50
_AUDIENCE = (
    "Who reads it despite a row filter: `everyone`, or identities such as key:NAME and jwt:SUBJECT. "
    "No one by default, or with `internal`. A replacement without one keeps its audience."
)


class TextBody(BaseModel):
    title: str | None = Field(
        default=None,
        description=f"Up to {MAX_TITLE_CHARS} characters. A replacement without one keeps its title.",
        examples=["Garantia"],
    )
    text: str = Field(
        description="Lines that start with `#` are headings.", examples=["A garantia é de 90 dias."]
    )
    audience: list[str] | None = Field(default=None, description=_AUDIENCE, examples=[["everyone"]])


class AudienceBody(BaseModel, extra="forbid"):
    """Changes only who reads a document."""

    audience: list[str] = Field(description=_AUDIENCE)


@dataclass(frozen=True)
class FileBody:
    title: str | None
    audience: list[str] | None
    name: str
    data: bytes


class DocumentWithText(Document, frozen=True):
    text: str


class DocumentList(BaseModel):
    items: list[Document]


class SearchResults(BaseModel):
    items: list[Passage]


_FORM_SCHEMA = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {
            "type": "string",
            "format": "binary",
            "description": "txt, md, pdf, docx, html or a question-and-answer CSV, up to 25 MB.",
        },
        "title": {"type": "string", "description": "In place of the document's own, or the file's name."},
        "audience": {"type": "array", "items": {"type": "string"}, "description": _AUDIENCE},
    },
}


def _file_or(*kinds: type[BaseModel]) -> dict[str, Any]:
    """FastAPI describes one kind of body per route, so these are read by `_body` and described here."""
    first, *others = schemas = [kind.model_json_schema() for kind in kinds]
    content = {
        "application/json": {"schema": {"anyOf": schemas} if others else first},
        "multipart/form-data": {"schema": _FORM_SCHEMA},
    }
    return {"requestBody": {"required": True, "content": content}}


async def _body(request: Request) -> TextBody | FileBody:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        return await _file_body(request)
    if media_type != "application/json":
        raise HTTPException(415, "Send JSON with `title` and `text`, or a multipart form with `file`.")
    try:
        return TextBody.model_validate_json(await request.body())
    except ValidationError as error:
        problems = [{**problem, "loc": ("body", *problem["loc"])} for problem in error.errors()]
        raise RequestValidationError(problems) from error


async def _change(request: Request) -> TextBody | FileBody | AudienceBody:
    try:
        return await _body(request)
    except RequestValidationError:
        with suppress(ValidationError):
            return AudienceBody.model_validate_json(await request.body())
        raise


async def _file_body(request: Request) -> FileBody:
    async with request.form(max_files=1) as form:
        file, title = form.get("file"), form.get("title")
        if not isinstance(file, UploadFile):
            raise BadInput("Send the document as a file, in a field named `file`.", code="missing_file")
        audience = [
            reader for reader in form.getlist("audience") if isinstance(reader, str) and reader
        ] or None
        return FileBody(
            title if isinstance(title, str) else None, audience, file.filename or "", await file.read()
        )


def _knowledge(services: TheServices) -> KnowledgeService:
    services.seed_demo_documents()
    return services.knowledge


TheBody = Annotated[TextBody | FileBody, Depends(_body)]
TheChange = Annotated[TextBody | FileBody | AudienceBody, Depends(_change)]
TheKnowledge = Annotated[KnowledgeService, Depends(_knowledge)]


@router.post("", status_code=201, dependencies=FOR_OPS, openapi_extra=_file_or(TextBody))
def add_document(body: TheBody, knowledge: TheKnowledge) -> Upload:
    """The next question can be answered from it. A new version of a file replaces the old."""
    if isinstance(body, FileBody):
        return knowledge.add_file(body.name, body.data, body.title, body.audience)
    return Upload(**dict(knowledge.add_text(body.title or "", body.text, body.audience)))


@router.get("")
def list_documents(knowledge: TheKnowledge, caller: TheCaller) -> DocumentList:
    """Oldest first."""
    return DocumentList(items=knowledge.documents(caller))


@router.get("/search")
def search_documents(
    knowledge: TheKnowledge,
    caller: TheCaller,
    q: Annotated[str, Query(min_length=1, max_length=MAX_QUESTION_CHARS)],
    k: Annotated[int, Query(ge=1, le=MAX_RESULTS)] = 3,
    relevant: Annotated[bool, Query(description="Only the passages that an answer would use.")] = False,
) -> SearchResults:
    """The passages that match best, best first."""
    return SearchResults(
        items=knowledge.relevant(q, k, caller) if relevant else knowledge.search(q, k, caller)
    )


@router.get("/{document_id}")
def read_document(document_id: int, knowledge: TheKnowledge, caller: TheCaller) -> DocumentWithText:
    """The text as Prosa read it. The original file is not kept."""
    document = knowledge.document(document_id, caller)
    return DocumentWithText(**dict(document), text=knowledge.text_of(document_id, caller))


@router.put("/{document_id}", dependencies=FOR_OPS, openapi_extra=_file_or(TextBody, AudienceBody))
def replace_document(document_id: int, body: TheChange, knowledge: TheKnowledge) -> Upload:
    """The id stays. If the new content is refused, the old stays too."""
    if isinstance(body, AudienceBody):
        return Upload(**dict(knowledge.share(document_id, body.audience)))
    if isinstance(body, FileBody):
        return knowledge.replace_file(document_id, body.name, body.data, body.title, body.audience)
    document = knowledge.replace_text(document_id, body.title, body.text, body.audience)
    return Upload(**dict(document), replaced=True)


@router.delete("/{document_id}", status_code=204, dependencies=FOR_OPS)
def delete_document(document_id: int, knowledge: TheKnowledge) -> None:
    knowledge.delete(document_id)
