"""One turn's reply: its events as they happen, and its speech sentence by sentence."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import aclosing

from backend.chains.events import Event, Heard, Said, StageStarted
from backend.chains.reply import Reply
from backend.channels.live.channel import Channel
from backend.core.errors import UNEXPECTED, ProsaError
from backend.services.voice_service import VoiceService
from backend.streaming import Work, events_of

logger = logging.getLogger(__name__)


class Replying:
    """Starts at once. Without a `voice`, the reply is only written."""

    def __init__(self, work: Work, channel: Channel, voice: VoiceService | None) -> None:
        self.has_shown_question = False
        self.has_begun = False
        self._channel = channel
        self._unspoken: asyncio.Queue[str | None] = asyncio.Queue()
        self._task = asyncio.create_task(self._run(work, voice))

    @property
    def is_done(self) -> bool:
        return self._task.done()

    async def cancel(self) -> None:
        """Stops the model call, the query and the speech. Nothing more is sent once this returns."""
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self, work: Work, voice: VoiceService | None) -> None:
        # Apart, so that text is never held up by the speech of the sentence before it.
        async with asyncio.TaskGroup() as tasks:
            speaking = tasks.create_task(self._speak(voice)) if voice else None
            if not await self._succeeds(self._write(work)) and speaking:
                speaking.cancel()
            self._unspoken.put_nowait(None)

    async def _write(self, work: Work) -> None:
        async with aclosing(events_of(work)) as events:
            async for event in events:
                await self._tell(event)

    async def _tell(self, event: Event | Reply) -> None:
        match event:
            case Heard(text):
                self.has_shown_question = True
                await self._channel.send("transcription", text=text)
            case StageStarted(stage):
                await self._channel.send("stage", stage=stage.value)
            case Said(text):
                self.has_begun = True
                await self._channel.send("text", text=text)
                self._unspoken.put_nowait(text)
            case Reply():
                await self._channel.send("reply", reply=event.model_dump(mode="json"))

    async def _speak(self, voice: VoiceService) -> None:
        can_speak = True
        while (text := await self._unspoken.get()) is not None:
            can_speak = can_speak and await self._succeeds(self._say(text, voice))
        await self._channel.send("audio_end")

    async def _say(self, text: str, voice: VoiceService) -> None:
        async with aclosing(voice.speak(text)) as sentences:
            async for sentence in sentences:
                await self._channel.send_audio(sentence)

    async def _succeeds(self, step: Awaitable[None]) -> bool:
        """A failure is told to the client, whose connection stays open for the next turn."""
        try:
            await step
        except ProsaError as error:
            await self._channel.send_error(error)
        except Exception:
            logger.exception("A live turn failed")
            await self._channel.send_error(ProsaError(UNEXPECTED))
        else:
            return True
        return False
