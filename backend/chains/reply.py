"""The one shape that both question routes return."""

from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from backend.services.priority_context import ContextSource

Status = Literal["answered", "partial", "empty", "clarify", "unanswerable", "refused", "no_speech", "failed"]
SqlSource = Literal["verified", "planner", "model"]


class ErrorDetail(BaseModel, frozen=True):
    code: str
    message: str


class DocumentUsed(BaseModel, frozen=True):
    id: int
    title: str


class ColumnLegend(BaseModel, frozen=True):
    currency: str | None = Field(description="The symbol, in a column of money.")
    meanings: list[tuple[JsonValue, str]] = Field(description="Each code among the rows, and its words.")


class Reply(BaseModel, frozen=True, json_schema_serialization_defaults_required=True):
    type: Literal["text", "chart"] = "text"
    content: str = Field(description="The reply, fit to be read aloud.")
    status: Status = Field(description="`partial` means that a simpler question was answered instead.")
    generated_sql: str | None = Field(
        default=None, description="The SQL that ran; in conversation, a sentence saying that none was needed."
    )
    standalone_question: str | None = Field(default=None, description="The question after rephrasing.")
    interpretation: str | None = Field(default=None, description="What the SQL computed, in plain words.")
    warnings: list[str] = Field(default=[], description="Doubts about the answer, also said in `content`.")
    sql_source: SqlSource | None = Field(default=None, description="Who wrote the SQL.")
    confidence: float | None = Field(
        default=None, description="The planner's, in its answer or first option."
    )
    assumptions: list[str] = Field(default=[], description="The kinds of guess behind that confidence.")
    decline_reason: str | None = Field(default=None, description="Why the planner did not answer.")
    columns: list[str] = []
    data: list[dict[str, JsonValue]] = Field(default=[], description="The rows, as the database has them.")
    legend: dict[str, ColumnLegend] = Field(
        default={}, description="How to show the columns that hold money or codes, by their names."
    )
    truncated: bool = Field(default=False, description="Whether MAX_ROWS cut the rows.")
    chart_type: Literal["bar", "line", "pie"] | None = None
    title: str | None = None
    x_axis: str | None = Field(default=None, description="Null where each of `y_axis` is one bar.")
    y_axis: list[str] | None = Field(default=None, description="Column names.")
    y_axis_label: str | None = None
    y_labels: list[str] | None = Field(default=None, description="In a comparison, what each of `y_axis` is.")
    options: list[str] = Field(default=[], description="The choices of a `clarify`, each a question to send.")
    suggestions: list[str] = Field(
        default=[], description="Up to 3 that follow an answer up, or up to 10 in the place of one."
    )
    context_source: ContextSource = "none"
    documents: list[DocumentUsed] = []
    transcription: str | None = Field(default=None, description="What /voice heard.")
    audio_url: str | None = Field(default=None, description="With `speak`, where the spoken reply is.")
    session_id: str = ""
    message_id: str | None = Field(default=None, description="Null for `no_speech`, which is not saved.")
    timings_ms: dict[str, float] = Field(default={}, description="One entry per stage, and `total`.")
    error: ErrorDetail | None = Field(default=None, description="Why the status is `failed`.")
