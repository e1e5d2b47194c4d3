"""Who is asking."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Caller:
    identity: str
    role: Literal["user", "ops"] = "user"
    # Table name to the SQL condition that its rows must meet for this caller.
    row_scope: Mapping[str, str] = field(default_factory=dict, hash=False)


LOCAL_CALLER = Caller("local", role="ops")
