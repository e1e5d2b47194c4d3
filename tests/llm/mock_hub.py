"""A model hub on loopback that can refuse, fail, or stall in the middle of a file."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

COMMIT = "0" * 40


class MockHub(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos: dict[str, dict[str, bytes]] = {}
        self.repo_status: dict[str, int] = {}  # answers every request about the repository
        self.file_status: dict[str, int] = {}  # answers for its files only, as a gated repository does
        self.requests: list[str] = []
        self.stall_on: str | None = None
        self.stalled = threading.Event()
        self.released = threading.Event()

    def go_offline(self) -> None:
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: MockHub

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        self.server.requests.append(f"{self.command} {path}")
        repo, _, name = path.removeprefix("/api/models").removeprefix("/").partition("/resolve/")
        name = name.partition("/")[2]
        files = self.server.repos.get(repo)
        status = self.server.repo_status.get(repo) or (name and self.server.file_status.get(repo))
        if status or files is None:
            self._reply(status or 404, b"{}")
        elif name:
            self._reply(200, files[name], stall=name == self.server.stall_on)
        else:
            listing = {"id": repo, "sha": COMMIT, "siblings": [{"rfilename": file} for file in files]}
            self._reply(200, json.dumps(listing).encode())

    do_HEAD = do_GET

    def _reply(self, status: int, body: bytes, stall: bool = False) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "HEAD":
            return
        self.wfile.write(body[: len(body) // 2] if stall else body)
        if stall:
            self.server.stalled.set()
            self.server.released.wait()

    def log_message(self, format: str, *args: object) -> None:
        """Silent: `requests` is the record."""
