"""Rating a reply, and reading what users said."""

from itertools import chain, islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from backend.api.dependencies import FOR_OPS, TheCaller, TheServices
from backend.api.downloads import CSV, JSON_LINES, csv_download, json_lines_download
from backend.assistant import MAX_QUESTION_CHARS
from backend.database.guard.syntax import MAX_SQL_LENGTH
from backend.store.feedback import FeedbackFilters, FeedbackItem, FeedbackSummary, Rating

router = APIRouter(tags=["feedback"])


class FeedbackRequest(BaseModel, str_strip_whitespace=True):
    message_id: str = Field(max_length=200)
    rating: Rating
    comment: str | None = Field(default=None, max_length=MAX_QUESTION_CHARS)
    correct_sql: str | None = Field(
        default=None, max_length=MAX_SQL_LENGTH, description="Kept as text. It runs only once approved."
    )


class PageQuery(FeedbackFilters, frozen=True):
    limit: int = Field(default=50, ge=1, le=200)
    offset: int = Field(default=0, ge=0)
    before: int | None = Field(
        default=None, ge=1, description="The last id read. Unlike `offset`, it holds while the list changes."
    )


class ExportQuery(FeedbackFilters, frozen=True):
    format: Literal["csv", "jsonl"] = "csv"


class FeedbackPage(BaseModel):
    items: list[FeedbackItem]
    summary: FeedbackSummary


@router.post("/feedback")
def rate(request: FeedbackRequest, services: TheServices, caller: TheCaller) -> FeedbackItem:
    """Rates a reply. Rating it again updates the rating; the other thumb drops the old comment and SQL."""
    return services.feedback.log.add(
        caller,
        request.message_id,
        kind="rating",
        rating=request.rating,
        comment=request.comment,
        correct_sql=request.correct_sql,
    )


@router.get("/feedback", dependencies=FOR_OPS)
def list_feedback(query: Annotated[PageQuery, Query()], services: TheServices) -> FeedbackPage:
    """Ratings, corrections and reformulations, newest first."""
    log = services.feedback.log
    items = log.page(query, query.limit, query.offset, query.before)
    return FeedbackPage(items=items, summary=log.summary(query))


@router.get(
    "/feedback/export",
    dependencies=FOR_OPS,
    response_class=StreamingResponse,
    responses={200: {"content": {CSV: {}, JSON_LINES: {}}}},
)
def export_feedback(query: Annotated[ExportQuery, Query()], services: TheServices) -> StreamingResponse:
    """Every item that matches, as a file."""
    items = services.feedback.log.each(query)
    first = list(islice(items, 1))  # Read now, while a store that is down can still be a 503.
    records = (item.model_dump(mode="json") for item in chain(first, items))
    if query.format == "jsonl":
        return json_lines_download("feedback", records)
    return csv_download("feedback", list(FeedbackItem.model_fields), records)
