"""`prosa models`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from backend.config import get_settings


@click.group()
def models() -> None:
    """Manage the embedded models."""


@models.command()
@click.option("--only", type=click.Choice(["speech", "language"]), help="Fetch one of the two.")
def fetch(only: str | None) -> None:
    """Download and convert the models that the settings name, so that the server needs no network."""
    from backend.runtime.language_model import prepare_language_model
    from backend.services.whisper_service import prepare_speech_model

    settings = get_settings()
    if only != "language":
        with _progress_bar("Speech model") as on_progress:
            folder = prepare_speech_model(settings, on_progress)
        click.echo(f"Speech model: {folder or 'none is needed with WHISPER_ENGINE=api'}")
    if only != "speech":
        with _progress_bar("Language model") as on_progress:
            file = None if settings.qwen_api_url else prepare_language_model(settings, on_progress).path
        click.echo(f"Language model: {file or 'none is needed with QWEN_API_URL'}")


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    from tqdm import tqdm

    with tqdm(desc=label, total=1.0, bar_format="{l_bar}{bar}| {elapsed}", delay=1, leave=False) as bar:
        yield lambda fraction: bar.update(fraction - bar.n)
