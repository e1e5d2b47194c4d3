"""The company's documents. Anyone reads and searches them; ops change them."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import UploadFile

from backend.api.dependencies import FOR_OPS, TheServices
from backend.assistant import MAX_QUESTION_CHARS
from backend.core.errors import BadInput
from backend.services.knowledge_service import MAX_TITLE_CHARS, Document, KnowledgeService, Passage, Upload

router = APIRouter(prefix="/knowledge", tags=["knowledge"])

MAX_RESULTS = 50


class TextBody(BaseModel):
    title: str | None = Field(
        default=None,
        description=f"Up to {MAX_TITLE_CHARS} characters. A replacement without one keeps its title.",
        examples=["Garantia"],
    )
    text: str = Field(
        description="Lines that start with `#` are headings.", examples=["A garantia é de 90 dias."]
    )


@dataclass(frozen=True)
class FileBody:
    title: str | None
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
    },
}
# FastAPI describes one kind of body per route, so these are read by `_body` and described here.
_TEXT_OR_FILE: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {"schema": TextBody.model_json_schema()},
            "multipart/form-data": {"schema": _FORM_SCHEMA},
        },
    }
}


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


async def _file_body(request: Request) -> FileBody:
    async with request.form(max_files=1) as form:
        file, title = form.get("file"), form.get("title")
        if not isinstance(file, UploadFile):
            raise BadInput("Send the document as a file, in a field named `file`.", code="missing_file")
        return FileBody(title if isinstance(title, str) else None, file.filename or "", await file.read())


def _knowledge(services: TheServices) -> KnowledgeService:
    services.seed_demo_documents()
    return services.knowledge


TheBody = Annotated[TextBody | FileBody, Depends(_body)]
TheKnowledge = Annotated[KnowledgeService, Depends(_knowledge)]


@router.post("", status_code=201, dependencies=FOR_OPS, openapi_extra=_TEXT_OR_FILE)
def add_document(body: TheBody, knowledge: TheKnowledge) -> Upload:
    """The next question can be answered from it."""
    if isinstance(body, FileBody):
        return knowledge.add_file(body.name, body.data, body.title)
    return Upload(**dict(knowledge.add_text(body.title or "", body.text)))


@router.get("")
def list_documents(knowledge: TheKnowledge) -> DocumentList:
    """Oldest first."""
    return DocumentList(items=knowledge.documents())


@router.get("/search")
def search_documents(
    knowledge: TheKnowledge,
    q: Annotated[str, Query(min_length=1, max_length=MAX_QUESTION_CHARS)],
    k: Annotated[int, Query(ge=1, le=MAX_RESULTS)] = 3,
    relevant: Annotated[bool, Query(description="Only the passages that an answer would use.")] = False,
) -> SearchResults:
    """The passages that match best, best first."""
    return SearchResults(items=knowledge.relevant(q, k) if relevant else knowledge.search(q, k))


@router.get("/{document_id}")
def read_document(document_id: int, knowledge: TheKnowledge) -> DocumentWithText:
    """The text as Prosa read it. The original file is not kept."""
    return DocumentWithText(**dict(knowledge.document(document_id)), text=knowledge.text_of(document_id))


@router.put("/{document_id}", dependencies=FOR_OPS, openapi_extra=_TEXT_OR_FILE)
def replace_document(document_id: int, body: TheBody, knowledge: TheKnowledge) -> Upload:
    """The id stays. If the new content is refused, the old stays too."""
    if isinstance(body, FileBody):
        return knowledge.replace_file(document_id, body.name, body.data, body.title)
    return Upload(**dict(knowledge.replace_text(document_id, body.title, body.text)))


@router.delete("/{document_id}", status_code=204, dependencies=FOR_OPS)
def delete_document(document_id: int, knowledge: TheKnowledge) -> None:
    knowledge.delete(document_id)
