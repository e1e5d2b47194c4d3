"""Approving feedback into verified queries, and managing those. All of it is for ops."""

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from backend.api.dependencies import FOR_OPS, TheCaller, TheServices
from backend.api.downloads import JSON_LINES, json_lines_download
from backend.assistant import MAX_QUESTION_CHARS
from backend.database.guard.syntax import MAX_SQL_LENGTH
from backend.services.feedback_service import Preview
from backend.store.verified import VerifiedQuery

router = APIRouter(tags=["verified queries"], dependencies=FOR_OPS)


class Approval(BaseModel, str_strip_whitespace=True):
    question: str | None = Field(
        default=None, max_length=MAX_QUESTION_CHARS, description="In place of the feedback's question."
    )
    sql: str | None = Field(
        default=None, max_length=MAX_SQL_LENGTH, description="In place of the feedback's SQL."
    )


class VerifiedQueryList(BaseModel):
    items: list[VerifiedQuery]


@router.post("/feedback/{feedback_id}/preview")
def preview(
    feedback_id: int, services: TheServices, caller: TheCaller, approval: Approval | None = None
) -> Preview:
    """Runs what approving would store, and stores nothing."""
    approval = approval or Approval()
    return services.feedback.preview(caller, feedback_id, question=approval.question, sql=approval.sql)


@router.post("/feedback/{feedback_id}/approve")
def approve(
    feedback_id: int, services: TheServices, caller: TheCaller, approval: Approval | None = None
) -> VerifiedQuery:
    """Makes a verified query of a good rating, a `correct_sql`, a correction or a reformulation."""
    approval = approval or Approval()
    return services.feedback.approve(caller, feedback_id, question=approval.question, sql=approval.sql)


@router.get("/verified-queries")
def list_verified_queries(services: TheServices) -> VerifiedQueryList:
    """Newest first."""
    return VerifiedQueryList(items=list(services.feedback.verified()))


@router.get(
    "/verified-queries/export",
    response_class=StreamingResponse,
    responses={200: {"content": {JSON_LINES: {}}}},
)
def export_verified_queries(services: TheServices) -> StreamingResponse:
    """A question file for `prosa eval`."""
    records = [
        {"question": query.question, "sql": query.sql, "kind": "verified", "today": str(query.asked_on)}
        for query in reversed(services.feedback.verified())
    ]
    return json_lines_download("verified-queries", records)


@router.delete("/verified-queries/{query_id}", status_code=204)
def withdraw(query_id: int, services: TheServices) -> None:
    """From the next question on, the query is neither used nor shown to the model."""
    services.feedback.withdraw(query_id)
