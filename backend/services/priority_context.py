"""Which one context a conversation gets."""

from dataclasses import dataclass
from typing import Literal

ContextSource = Literal["custom", "knowledge", "none"]


@dataclass(frozen=True)
class Context:
    source: ContextSource
    label: str  # how the prompt names the source
    text: str


def choose_context(custom_context: str | None, db_context: str | None) -> Context:
    """The first that is not empty. Whitespace counts as empty."""
    if text := (custom_context or "").strip():
        return Context("custom", "Contexto Personalizado do Usuário", text)
    if text := (db_context or "").strip():
        return Context("knowledge", "Base de Conhecimento Interna (RAG)", text)
    return Context("none", "Sem Contexto Específico", "Nenhuma informação adicional disponível.")
