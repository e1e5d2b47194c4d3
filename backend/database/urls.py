"""Database URLs as people write them, turned into the ones that our drivers take."""

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from backend.core.errors import BadConfiguration

# SQLAlchemy's own choice for PostgreSQL is psycopg 3, which is not installed.
DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg2", "postgresql": "postgresql+psycopg2"}
EXPECTED = "Write sqlite:///path/to/file or postgresql://user:password@host/name."


def engine_url(url: str) -> URL:
    """Raises BadConfiguration, which never repeats any part of the URL."""
    try:
        parsed = make_url(url.strip())
    except (ArgumentError, ValueError):
        raise BadConfiguration(f"The database URL is malformed. {EXPECTED}") from None
    driver = DRIVERS.get(parsed.get_backend_name().lower())
    if driver is None:
        raise BadConfiguration(f"Only SQLite and PostgreSQL databases are supported. {EXPECTED}")
    if driver == "sqlite" and (parsed.host or parsed.username):
        raise BadConfiguration(f"A SQLite URL has three slashes before the path. {EXPECTED}")
    if "@" in (parsed.host or ""):
        raise BadConfiguration("The database URL is malformed. Write an @ in the password as %40.")
    return parsed.set(drivername=driver)
