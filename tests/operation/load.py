"""Clients that ask and rate without a pause, and keep what the server acknowledged."""

import threading
from collections import Counter
from itertools import count

import httpx

from tests.serving import eventually

QUESTION = "Quantos pedidos cancelados temos?"
CLIENTS = 4
PAUSE_AFTER_A_FAILURE_S = 0.05


class Load:
    def __init__(self, http):
        self.replies, self.ratings, self.errors = [], [], Counter()
        self._http = http
        self._is_over = threading.Event()
        self._clients = [threading.Thread(target=self._talk, args=[f"load-{n}"]) for n in range(CLIENTS)]

    def __enter__(self):
        for client in self._clients:
            client.start()
        return self

    def __exit__(self, *_):
        self._is_over.set()
        for client in self._clients:
            client.join()

    def wait_for_more(self, ratings=2 * CLIENTS):
        goal = len(self.ratings) + ratings
        eventually(lambda: len(self.ratings) >= goal, 240)

    def assert_nothing_is_lost(self, http):
        for session in {reply["session_id"] for reply in self.replies}:
            saved = [turn["reply"] for turn in http.get(f"/sessions/{session}").json()["turns"]]
            assert [r for r in self.replies if r["session_id"] == session and r not in saved] == []
        exported = http.get("/feedback/export?format=jsonl").text
        assert [comment for comment in self.ratings if f'"{comment}"' not in exported] == []

    def _talk(self, session):
        for turn in count():
            if self._is_over.is_set():
                return
            if reply := self._post("/chat", question=QUESTION, session_id=f"{session}-{turn // 100}"):
                self.replies.append(reply)
                comment = f"{session} {turn}"
                if self._post("/feedback", message_id=reply["message_id"], rating="up", comment=comment):
                    self.ratings.append(comment)

    def _post(self, path, **body):
        try:
            response = self._http.post(path, json=body)
        except httpx.TransportError:
            self.errors["no connection"] += 1
        else:
            if response.is_success:
                return response.json()
            self.errors[response.status_code, response.json()["error"]["code"]] += 1
        self._is_over.wait(PAUSE_AFTER_A_FAILURE_S)
        return None
