"""The settings that decide who may call. `Settings` inherits them."""

from pydantic_settings import BaseSettings


class AccessSettings(BaseSettings):
    pass
