"""How a reply is to be written. Light to import, unlike the client that obeys it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Certainty:
    """How likely the model itself must find its reply."""

    least_probability: float
    counts_after: str  # a token counts when this regular expression is found in the text before it


@dataclass(frozen=True)
class Sampling:
    temperature: float
    max_tokens: int
    grammar: str | None = None  # GBNF, which only llama.cpp reads
    certainty: Certainty | None = None  # the reply is cut off as soon as it falls short
    station: str = "conversation"  # sent as X-Prosa-Station, so that a gateway can route and price the call
