"""The guard's refusal."""

from typing import Literal

from backend.core.errors import ProsaError

RejectionReason = Literal["write", "forbidden", "invalid"]


class SqlRejected(ProsaError):
    """The message tells a model what to repair, and never tells a hidden name from an unknown one."""

    code = "sql_rejected"
    http_status = 400

    def __init__(self, reason: RejectionReason, message: str) -> None:
        super().__init__(message)
        self.reason = reason
