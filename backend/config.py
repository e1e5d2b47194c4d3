"""Every setting, with its default and its meaning."""

from functools import cache
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, FilePath, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """Read from the environment and from `.env`; a bad value stops the start."""

    model_config = SettingsConfigDict(
        env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True, hide_input_in_errors=True
    )

    database_url: str | None = Field(
        default=None, repr=False, description="The database to ask about. Unset: the demo, in SQLite."
    )
    app_database_url: str | None = Field(
        default=None, repr=False, description="Prosa's own state. Unset: SQLite in DATA_DIR."
    )
    data_dir: Path = Field(
        default_factory=lambda: user_data_path("prosa"),
        description="Holds the demo and the SQLite store. Unset: the platform's user data folder.",
    )
    glossary_path: FilePath | None = Field(default=None, description="A glossary for the database.")
    company_name: str = Field(default="nossa empresa", description="Whom the assistant speaks for.")
    time_zone: ZoneInfo = Field(
        default=ZoneInfo("America/Sao_Paulo"), description="Decides which day is today."
    )

    qwen_api_url: str | None = Field(
        default=None, description="An OpenAI-compatible base URL. Unset: the embedded model."
    )
    qwen_api_key: SecretStr | None = Field(default=None, description="The key of that endpoint.")
    qwen_model: str | None = Field(
        default=None,
        description="The endpoint's model name or, for the embedded model, a hub repository, "
        "a GGUF file or a folder.",
    )
    qwen_timeout_s: float = Field(default=60, gt=0, description="The longest wait for one model reply.")

    whisper_engine: Literal["ctranslate2", "openai-whisper", "api"] = Field(
        default="ctranslate2", description="ctranslate2, openai-whisper or api."
    )
    whisper_model: str = Field(
        default="small", description="A Whisper size, a hub repository, a folder, or the API's model name."
    )
    whisper_language: str = Field(default="pt", description="The spoken language, or auto to detect it.")
    whisper_device: Literal["auto", "cpu", "cuda"] = Field(
        default="auto", description="auto, cpu or cuda. auto takes a GPU where there is one."
    )
    whisper_api_url: str | None = Field(default=None, description="The base URL for the api engine.")
    whisper_api_key: SecretStr | None = Field(default=None, description="The key of that API.")
    models_dir: Path = Field(
        default_factory=lambda: user_cache_path("prosa") / "models",
        description="Holds the embedded models. Unset: the platform's user cache folder.",
    )

    fast_path: bool = Field(
        default=True, description="Lets a station skip the model when it can decide alone."
    )
    max_retries: int = Field(default=2, ge=0, le=10, description="Further tries after a failed query.")
    max_rows: int = Field(default=100, ge=1, description="The most rows in a reply.")
    query_timeout_s: float = Field(default=15, gt=0, description="The longest that one query may run.")
    question_timeout_s: float = Field(
        default=120, gt=0, description="The deadline for one question, retries included."
    )
    on_doubt: Literal["auto", "warn", "decline"] = Field(
        default="auto",
        description="What to do with model SQL that keeps a soft violation: warn, decline, or auto "
        "(decline on the embedded model, warn on an endpoint).",
    )


@cache
def get_settings() -> Settings:
    return Settings()
