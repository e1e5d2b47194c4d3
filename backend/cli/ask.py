"""`prosa ask`."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import click

from backend.chains.reply import Reply
from backend.config import get_settings
from backend.core.errors import DatabaseUnavailable
from backend.core.health import ComponentHealth

# A command has nobody queued behind it, so its one question may wait for the embedded model's download.
DEADLINE_WITH_DOWNLOAD_S = 3600
PROGRESS_EVERY_S = 3


@click.command()
@click.argument("question", required=False)
@click.option(
    "--audio",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A recording to answer, in place of QUESTION.",
)
@click.option("--session", "session_id", help="Continue the conversation with this id.")
@click.option("--context", "custom_context", help="A custom context for the answer.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole reply, as /chat returns it.")
def ask(
    question: str | None,
    audio: Path | None,
    session_id: str | None,
    custom_context: str | None,
    as_json: bool,
) -> None:
    """Answer one question, with no server. Exits with 1 when the reply is `failed`."""
    if (question is None) == (audio is None):
        raise click.UsageError("Give either a QUESTION or --audio.")

    from backend.assistant import Assistant
    from backend.llm.model_endpoint import ModelEndpoint
    from backend.services.container import Services

    settings = get_settings()
    model = ModelEndpoint(settings, patient=True)
    if model.is_embedded:
        settings = settings.model_copy(update={"question_timeout_s": DEADLINE_WITH_DOWNLOAD_S})
    assistant = Assistant(Services(settings, model=model))

    async def answer() -> Reply:
        with suppress(DatabaseUnavailable):  # The reply tells of it, and small talk needs no database.
            await asyncio.to_thread(assistant.services.data.finish_indexing)
        if audio is None:
            return await assistant.ask(question or "", session_id=session_id, custom_context=custom_context)
        await asyncio.to_thread(assistant.services.speech.wait_until_ready, DEADLINE_WITH_DOWNLOAD_S)
        return await assistant.hear(audio.read_bytes(), session_id=session_id, custom_context=custom_context)

    watched = [model.health] if model.is_embedded else []
    hears_locally = audio and assistant.services.settings.whisper_engine != "api"
    watched += [assistant.services.speech.health] if hears_locally else []
    try:
        reply = asyncio.run(_reporting_progress(answer(), watched, assistant.close))
    finally:
        model.stop()
    click.echo(reply.model_dump_json(indent=2) if as_json else _as_text(reply))
    if reply.status == "failed":
        raise SystemExit(1)


async def _reporting_progress(
    work: Awaitable[Reply], components: list[Callable[[], ComponentHealth]], close: Callable[[], None]
) -> Reply:
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=PROGRESS_EVERY_S))[0]:
            for health in (component() for component in components):
                if health.status == "starting":
                    share = (
                        f" {health.progress:.0%}" if health.progress and "%" not in str(health.detail) else ""
                    )
                    click.echo(f"{health.detail}{share}", err=True)
        return task.result()
    finally:
        close()  # Before the loop ends, since that waits for the thread that waits for the speech model.


def _as_text(reply: Reply) -> str:
    lines = [f"> {reply.transcription}"] if reply.transcription else []
    lines += [reply.content, *(f"- {question}" for question in reply.options or reply.suggestions)]
    if reply.sql_source:
        lines += ["", reply.interpretation or "", reply.generated_sql or ""]
    if reply.error:
        lines += ["", f"{reply.error.code}: {reply.error.message}"]
    return "\n".join(lines)
