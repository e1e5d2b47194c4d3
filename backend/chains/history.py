"""A session in the store, as LangChain wants to see it."""

from collections.abc import Sequence

from langchain_core.chat_history import BaseChatMessageHistory
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from backend.caller import Caller
from backend.store.sessions import Session, Sessions

LAST_MESSAGES = 6
# Six messages of the longest kind would overflow a small model's context.
MAX_MESSAGE_CHARS = 600


class StoredHistory(BaseChatMessageHistory):
    """Lives for one turn. Building it reads nothing, since LangChain does that on the event loop."""

    def __init__(self, sessions: Sessions, caller: Caller, session_id: str, replaces: str | None) -> None:
        self.session = Session()  # as of the last read of `messages`
        self._sessions = sessions
        self._caller = caller
        self._session_id = session_id
        self._replaces = replaces

    @property
    def messages(self) -> list[BaseMessage]:  # type: ignore[override]
        if self._replaces:
            self.session = self._sessions.load_before(
                self._caller, self._session_id, self._replaces, LAST_MESSAGES
            )
        else:
            self.session = self._sessions.load(self._caller, self._session_id, LAST_MESSAGES)
        return [
            (HumanMessage if message.role == "user" else AIMessage)(message.text[:MAX_MESSAGE_CHARS])
            for message in self.session.messages
        ]

    def add_messages(self, messages: Sequence[BaseMessage]) -> None:
        """The chain's last station has saved them already: LangChain only logs a failure here."""

    async def aadd_messages(self, messages: Sequence[BaseMessage]) -> None:
        self.add_messages(messages)

    def clear(self) -> None:
        raise NotImplementedError("Turns are the record that feedback refers to. Start another session.")
