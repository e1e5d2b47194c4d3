"""Alembic's entry point, for Prosa's start and for the `alembic` command."""

from typing import Literal

from alembic import context
from sqlalchemy import Connection, NullPool, TypeDecorator, create_engine

from backend.config import get_settings
from backend.database.urls import engine_url
from backend.store import tables
from backend.store.store import store_url


def is_ours(name: str | None, kind: str, _parents: object) -> bool:
    """Autogenerate must never offer to drop the company's tables from a shared database."""
    return kind != "table" or (name or "").startswith(tables.PREFIX)


def plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Migrations name SQLAlchemy's types, not ours, so that they outlive changes to ours."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


def migrate(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=tables.metadata,
        version_table=tables.VERSION_TABLE,
        include_name=is_ours,
        render_item=plain_type,
        render_as_batch=True,  # SQLite alters a table by copying it.
    )
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with create_engine(engine_url(store_url(get_settings())), poolclass=NullPool).begin() as opened:
        migrate(opened)
