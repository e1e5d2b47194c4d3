from tests.understanding.conftest import companies, postgres_companies, sqlite_files  # noqa: F401
