import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from backend.cli import main


@dataclass
class Outcome:
    exit_code: int
    output: str
    database: Path

    def query(self, sql):
        with closing(sqlite3.connect(self.database)) as connection:
            return [list(row) for row in connection.execute(sql)]

    @property
    def tables(self):
        """Each table and view as a list: its column names, then its rows."""
        assert self.exit_code == 0, self.output
        return {
            name: [list(self.types(name)), *self.query(f'SELECT * FROM "{name}"')]
            for (name,) in self.query("SELECT name FROM sqlite_master")
        }

    def types(self, table):
        return dict(self.query(f"SELECT name, type FROM pragma_table_info('{table}')"))


def run_import(folder, files, *options):
    """Writes the files, which are text or bytes by name, and imports them into the folder's database."""
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    database = folder / "base.sqlite"
    arguments = ["import", *(str(folder / name) for name in files), "--into", str(database), *options]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return Outcome(result.exit_code, result.output, database)
