"""OpenAI's transcription route on loopback. It records each request, and can fail or stall."""

import json
import threading
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Request:
    path: str
    authorization: str
    fields: dict[str, bytes]


class MockTranscriptionApi(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.answering = threading.Event()
        self.answering.set()
        self.say(" Quantos clientes nós temos?")

    def say(self, text):
        self.reply = (200, "application/json", json.dumps({"text": text}))

    def close(self):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Silent: a client that timed out has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        body = self.rfile.read(int(self.headers["Content-Length"]))
        fields = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in message_from_bytes(head + body, policy=policy.HTTP).iter_parts()
        }
        self.server.requests.append(Request(self.path, self.headers["Authorization"], fields))
        self.server.answering.wait()
        status, media_type, text = self.server.reply
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format, *args):
        """Silent: `requests` is the record."""
