"""Has the embedded model write a query inside a grammar, for as long as it is sure of it."""

from collections.abc import Sequence

from langchain_core.messages import BaseMessage

from backend.chains import prompts
from backend.chains.events import Stage
from backend.chains.turn import STATIONS, Turn
from backend.core.errors import ReplyCutOff
from backend.llm.sampling import Certainty
from backend.understanding.menu import Menu

MAX_TOKENS = 220
# Below this probability, the queries of SmolLM2-1.7B are wrong far more often than right.
_LEAST_PROBABILITY = 1 / 80
SURE = Certainty(_LEAST_PROBABILITY, counts_after="SELECT")
SURE_BUT_FOR_THE_FILTERS = Certainty(_LEAST_PROBABILITY, counts_after="SELECT(?!.*WHERE)|GROUP|ORDER")

# One statement and no essay after it. Any verb is let through, so that the guard can refuse a write.
ANY_QUERY = r"""query ::= [A-Z]{4,6} [ \n] [^\n;`]+ ("\n" [^\n;`]+)* (";" | "\n\n")?"""
_TRANSLATION = r""" "In English: " [^\n]{5,400} "\nSQL: " """


def certainty_for(menu: Menu) -> Certainty | None:
    """What the question's own words force on the model is no sign of doubt."""
    if menu.is_narrow:
        return None
    return SURE_BUT_FOR_THE_FILTERS if menu.has_only_stored_values else SURE


async def draft(
    turn: Turn,
    messages: Sequence[BaseMessage],
    grammar: str,
    *,
    translates: bool,
    certainty: Certainty | None,
) -> str | None:
    """`grammar` defines `query`. None when the model ran on too long, or fell short of the certainty."""
    root = f'root ::= {_TRANSLATION if translates else ""} (query | "{prompts.CANNOT_ANSWER}")'
    try:
        async with turn.model(Stage.SQL_WRITER) as qwen:
            reply = await qwen.complete(
                messages,
                station=STATIONS[Stage.SQL_WRITER],
                max_tokens=MAX_TOKENS,
                grammar=f"{root}\n{grammar}",
                certainty=certainty,
            )
    except ReplyCutOff:
        return None
    return (reply.partition("\nSQL: ")[2] if translates else reply).strip()
