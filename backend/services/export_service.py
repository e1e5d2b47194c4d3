"""From a stored turn to what a file is made of, for the caller as they are today."""

from contextlib import suppress
from datetime import datetime

from backend.caller import Caller
from backend.core.errors import BadInput, DatabaseUnavailable, NotFound
from backend.database.guard import GuardedQuery, SqlRejected
from backend.database.outcomes import NoRows, QueryFailed, Rows
from backend.exports.meanings import Meaning, guessed_meanings, meanings_of
from backend.exports.plot import Plot, plot_of
from backend.exports.sheet import Sheet
from backend.services.container import Services
from backend.store.sessions import StoredTurn


class NotExportable(BadInput):
    code = "not_exportable"
    http_status = 409


def sheet_of(services: Services, caller: Caller, turn: StoredTurn, file_format: str) -> Sheet:
    """Runs the turn's query again. No row is handed over unless the audit trail has it."""
    query = _guarded(services, caller, turn)
    about = {"session_id": turn.session_id, "message_id": turn.message_id, "question": turn.question}
    outcome = "failed"
    try:
        rows = _rows(services, query)
        outcome = f"{len(rows.rows)} rows" + (", cut" if rows.truncated else "")
    finally:
        services.records.audit.add(caller, "export", [query.sql], detail=f"{file_format}, {outcome}", **about)
    return Sheet(
        table=rows,
        styles=[meaning.style for meaning in _meanings(services, caller, query, rows.columns)],
        question=turn.reply.get("standalone_question") or turn.question,
        interpretation=turn.reply.get("interpretation") or "",
        warnings=turn.reply.get("warnings", ()),
        made_at=datetime.now(services.settings.time_zone),
    )


def chart_of(services: Services, caller: Caller, turn: StoredTurn) -> Plot:
    """From the reply's own rows. The catalog only lends names, so a chart can do without it."""
    if not turn.reply.get("chart_type"):
        raise NotFound("That message has no chart.", code="no_chart")
    columns = tuple(turn.reply["columns"])
    meanings = guessed_meanings(columns)
    with suppress(NotFound, NotExportable, DatabaseUnavailable):
        meanings = _meanings(services, caller, _guarded(services, caller, turn), columns)
    return plot_of(turn.reply, dict(zip(columns, meanings, strict=True)))


def _guarded(services: Services, caller: Caller, turn: StoredTurn) -> GuardedQuery:
    if turn.last_sql is None:
        raise NotFound("That message has no rows to export.", code="no_result")
    services.data.catalog(caller)  # Builds the demo, and reports an outage.
    try:
        return services.data.database.guard(turn.last_sql, caller, services.settings.max_export_rows)
    except SqlRejected as error:
        raise NotExportable("That query reads data that is no longer available. Ask again.") from error


def _rows(services: Services, query: GuardedQuery) -> Rows:
    match outcome := services.data.database.run(query):
        case QueryFailed("unavailable", message):
            raise DatabaseUnavailable(message)
        case QueryFailed("timeout", message):
            raise NotExportable(f"{message} Ask for fewer rows.", code="query_timeout")
        case QueryFailed():
            raise NotExportable("That query no longer runs. Ask again.")
        case NoRows(columns):
            return Rows(columns, ())
        case _:
            return outcome


def _meanings(
    services: Services, caller: Caller, query: GuardedQuery, columns: tuple[str, ...]
) -> list[Meaning]:
    return meanings_of(columns, query, services.data.interpreter(services.data.catalog(caller)).schema)
