"""A stored reply, its rows as a file and its chart as an image: for whoever asked the question."""

from tempfile import TemporaryFile
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from backend.api.dependencies import TheCaller, TheServices
from backend.api.downloads import ABOUT_DIALECT, CSV, XLSX, file_download, usual_dialect
from backend.api.leaving import while_connected
from backend.chains.reply import Reply
from backend.core.cancellation import cancellable
from backend.exports import lanes
from backend.exports.csv_file import Dialect, sheet_as_csv
from backend.exports.view import View
from backend.store.sessions import StoredTurn

router = APIRouter(tags=["messages"])

IMAGES = {"png": "image/png", "svg": "image/svg+xml"}
# An SVG that is opened by itself is a document. This one needs nothing but its own styles.
IMAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "Cache-Control": "private, no-cache",
}


def _own_turn(message_id: str, services: TheServices, caller: TheCaller) -> StoredTurn:
    return services.sessions.own_turn(caller, message_id)


TheTurn = Annotated[StoredTurn, Depends(_own_turn)]


@router.get("/messages/{message_id}")
async def read_message(turn: TheTurn) -> Reply:
    """The reply as it was saved."""
    return Reply.model_validate(turn.reply)


@router.get(
    "/messages/{message_id}/export",
    response_class=StreamingResponse,
    responses={200: {"content": {CSV: {}, XLSX: {}}}},
)
async def export_rows(
    turn: TheTurn,
    services: TheServices,
    caller: TheCaller,
    request: Request,
    format: Literal["csv", "xlsx"] = "csv",
    dialect: Annotated[Dialect | None, Query(description=ABOUT_DIALECT)] = None,
) -> StreamingResponse:
    """Runs the reply's query again, for up to MAX_EXPORT_ROWS rows. `X-Export-Truncated` tells of more."""

    def export() -> StreamingResponse:
        from backend.exports import xlsx_file  # They load the vocabulary.
        from backend.services import export_service as results  # They load the vocabulary.

        sheet = results.sheet_of(services, caller, turn, format)
        file = TemporaryFile()  # noqa: SIM115 (the response closes it)
        if format == "xlsx":
            xlsx_file.write_xlsx(sheet, file)
        else:
            file.writelines(map(str.encode, sheet_as_csv(sheet, dialect or usual_dialect(request))))
        response = file_download(f"{sheet.file_stem}.{format}", XLSX if format == "xlsx" else CSV, file)
        response.headers["X-Export-Rows"] = str(len(sheet.table.rows))
        response.headers["X-Export-Limit"] = str(services.settings.max_export_rows)
        response.headers["X-Export-Truncated"] = "true" if sheet.table.truncated else "false"
        return response

    with cancellable():
        return await while_connected(request, lanes.EXPORTS.run(export))


@router.get(
    "/messages/{message_id}/chart",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in IMAGES.values()}}},
)
async def draw_chart(
    turn: TheTurn, services: TheServices, caller: TheCaller, view: Annotated[View, Query()]
) -> Response:
    """The chart of a reply whose `type` is `chart`."""

    def draw() -> Response:
        from backend.exports import drawing, sheet  # Matplotlib takes a second to import.
        from backend.services import export_service as results  # Matplotlib takes a second to import.

        plot = results.chart_of(services, caller, turn)
        name = {"Content-Disposition": f'inline; filename="{sheet.file_stem(plot.title)}.{view.format}"'}
        return Response(drawing.render(plot, view), 200, IMAGE_HEADERS | name, IMAGES[view.format])

    return await lanes.CHARTS.run(draw)
