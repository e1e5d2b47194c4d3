"""When a chat's system messages serve as the question's custom context."""

from backend.api.openai.request import Chat
from backend.api.questions import MAX_CONTEXT_CHARS
from backend.caller import Caller
from backend.core.errors import TooLarge
from backend.knowledge.retrieval import retrieved
from backend.knowledge.terms import terms
from backend.services.knowledge_service import KnowledgeService

LONGEST_FOLLOW_UP = 2  # terms, as in "e aos sábados?"


def custom_context_for(chat: Chat, knowledge: KnowledgeService, caller: Caller) -> str:
    """Blocks. Raises TooLarge or StoreUnavailable.

    A custom context takes the place of the documents, and "You are a helpful assistant" must not hide them.
    """
    context = f"{chat.instructions}\n{chat.attachment}".strip()
    if len(context) > MAX_CONTEXT_CHARS:
        raise TooLarge(f"The system messages and attachments are longer than {MAX_CONTEXT_CHARS} characters.")
    if context and not chat.attachment and _documents_know_better(chat, knowledge, caller):
        return ""
    return context


def _documents_know_better(chat: Chat, knowledge: KnowledgeService, caller: Caller) -> bool:
    asked = set(terms(chat.question))
    shelf = knowledge.shelf_of(caller)
    passages = retrieved(shelf, chat.question).passages
    if not passages and chat.history and len(asked) <= LONGEST_FOLLOW_UP:
        passages = retrieved(shelf, chat.history[-1].question).passages
    in_instructions = len(asked.intersection(terms(chat.instructions)))
    in_documents = [len(asked.intersection(terms(f"{found.title} {found.text}"))) for found in passages]
    return bool(passages) and (in_instructions == 0 or max(in_documents) > in_instructions)
