"""The words that go into Whisper's prompt, and those kept out of its transcript."""

import re
from collections.abc import Callable, Sequence

MAX_PROMPT_TOKENS = 223  # Whisper silently drops the start of a longer prompt.
LOCAL_PROMPT_TOKENS = 96  # On a CPU, each token adds to the wait.

# Whisper goes on in the style of its prompt. After a bare list of names, It Writes Like This.
_CLOSINGS = {"pt": " Tá, e quanto deu?"}

# Whisper learnt from subtitles, and recites their credits over noise. "Obrigado" and "Tchau" are
# invented too, but people say them: only voice detection can tell those apart.
_SUBTITLE_CREDITS = re.compile(
    r"""(?:^|(?<=[.!?])\s+)
    (?: legendas?\ (?:pela|da)\ comunidade\ (?:d[aeo]\ )?amara\.org
      | legendas?:?\ (?:por\ )?adriana\ zanotto
      | obrigad[oa]\ por\ (?:assistir(?:em)?|ter\ assistido)
      | (?:inscreva-se|se\ inscreva)\ no\ (?:nosso\ )?canal
      | subtitles\ by\ the\ amara\.org\ community
      | thank(?:s|\ you)\ for\ watching
    )(?:[.!]+|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_ECHO = re.compile(r"^(\w+) \1$|\b([^\W\d]+ \w+(?: \w+)*) \2\b")
_MIN_RECITED_TERMS = 2


def build_prompt(
    vocabulary: Sequence[str],
    count_tokens: Callable[[str], int],
    language: str | None = None,
    max_tokens: int = MAX_PROMPT_TOKENS,
) -> str:
    """As many of the first terms as fit, the most important last: nearest to the speech."""
    terms: list[str] = []
    closing = _CLOSINGS.get(language or "", "")
    room = max_tokens - count_tokens(closing)
    for term in dict.fromkeys(" ".join(term.split()) for term in vocabulary[:max_tokens]):
        # A stored name must not pass for one of Whisper's control tokens.
        if term and "<|" not in term and (cost := count_tokens(f" {term},")) <= room:
            terms.append(term)
            room -= cost
    return f"{', '.join(reversed(terms))}.{closing}" if terms else ""


def recites(text: str, vocabulary: Sequence[str]) -> bool:
    """Whether Whisper read its prompt back, as it may over noise. A lone name is a fair thing to say."""
    if vocabulary and any(_words(closing) in _words(text) for closing in _CLOSINGS.values()):
        return True
    terms = {_words(term) for term in vocabulary}
    items = [words for item in re.split(r"[,.]\s", text) if (words := _words(item))]
    recited = sum(item in terms for item in items)
    return recited >= _MIN_RECITED_TERMS and 2 * recited > len(items)


def has_echo(text: str) -> bool:
    """Whether a phrase comes twice in a row: the start of a loop, too short to show by compression."""
    return bool(_ECHO.search(_words(text)))


def drop_inventions(text: str) -> str:
    """The transcript without subtitle credits; empty when no word is left."""
    kept = _SUBTITLE_CREDITS.sub("", text.strip()).strip()
    return kept if any(character.isalnum() for character in kept) else ""


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
