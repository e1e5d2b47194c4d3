"""What each component says about itself."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ComponentHealth:
    status: Literal["ok", "starting", "down"]
    detail: str | None = None
    model: str | None = None
    progress: float | None = None  # of a download, from 0 to 1
    code: str | None = None  # says what `detail` does, for a program or a page in another language
