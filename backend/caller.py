"""Who is asking."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Role = Literal["user", "ops"]


@dataclass(frozen=True)
class Caller:
    identity: str  # `local`, `key:NAME` or `jwt:SUBJECT`
    role: Role = "user"
    # Table name to the SQL condition that its rows must meet for this caller. Reading more than whether
    # there is one may need the catalog, so it belongs in a worker thread.
    row_scope: Mapping[str, str] = field(default_factory=dict, hash=False)


LOCAL_CALLER = Caller("local", role="ops")
