"""How a chart is to be shown."""

from typing import Literal

from pydantic import BaseModel, Field

USUAL_WIDTH = 760


class View(BaseModel, frozen=True):
    format: Literal["png", "svg"] = "png"
    width: int | None = Field(
        default=None, ge=240, le=2000, description=f"In CSS pixels. Unset: {USUAL_WIDTH}."
    )
    height: int | None = Field(default=None, ge=160, le=2000, description="Unset: what the chart needs.")
    scale: int | None = Field(
        default=None,
        ge=1,
        le=2,
        description="A PNG's pixels to each CSS pixel. Unset: 1 with a size, else 2.",
    )
    theme: Literal["light", "dark"] = "light"

    @property
    def pixels_per_point(self) -> int:
        return self.scale or (1 if self.width or self.height else 2)
