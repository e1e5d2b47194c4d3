"""What the check holds against a query."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Violation:
    advice: str  # in English, for the model's next try
    warning: str  # in Portuguese, for the user
    hard: bool = False  # never answered; a soft one may be, with its warning
    repairable: bool = True  # whether another try can remove it
