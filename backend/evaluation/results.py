"""What came of one question: a line of the report."""

from pydantic import BaseModel, JsonValue

from backend.chains.reply import ErrorDetail, SqlSource, Status
from backend.evaluation.verdicts import Verdict


class Result(BaseModel, frozen=True):
    """The fields from `status` on are the reply's own."""

    file: str
    line: int
    turn: int
    db: str | None
    kind: str
    question: str
    verdict: Verdict
    gold_sql: str | None
    gold_row_count: int | None
    cached: bool  # a model reply came from the cache, so the timings are too short

    status: Status
    sql_source: SqlSource | None = None
    confidence: float | None = None
    assumptions: list[str] = []
    decline_reason: str | None = None
    options: list[str] = []
    standalone_question: str | None = None
    generated_sql: str | None = None
    interpretation: str | None = None
    content: str = ""
    warnings: list[str] = []
    data: list[dict[str, JsonValue]] = []
    error: ErrorDetail | None = None
    timings_ms: dict[str, float] = {}
