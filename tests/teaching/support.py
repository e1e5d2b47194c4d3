"""Someone who teaches through the routes."""

from tests.serving import values

DELIVERED, EVERYTHING = 117274.5, 130049.5


def entry(kind, name="", table="", **content):
    return {"kind": kind, "table": table, "name": name, "content": content}


def removal(kind, name="", table=""):
    return entry(kind, name, table) | {"content": None}


REVENUE = entry("metric", "faturamento", sql="SUM(pedidos.valor)", where="pedidos.status = 'ENTREGUE'")
SECRET = entry("column", "observacao", "clientes", hidden=True)


def body(response):
    assert response.status_code == 200, response.text
    return response.json()


class Analyst:
    def __init__(self, prosa):
        self.prosa, self.http = prosa, prosa.http
        self._sessions = 0

    def get(self, path, **query):
        return body(self.http.get(f"/glossary/{path}", params=query))

    def try_to_save(self, *entries):
        return self.http.post("/glossary/changes", json={"entries": entries})

    def save(self, *entries):
        return body(self.try_to_save(*entries))

    def preview(self, entry, question=None):
        return body(self.http.post("/glossary/preview", json={"entry": entry, "question": question}))

    def undo(self, changed):
        return self.http.post(f"/glossary/changes/{changed['change']['id']}/undo")

    def upload(self, content):
        return self.http.post("/glossary/import", files={"file": ("glossário.yaml", content)})

    def taught(self):
        return {each["name"]: each["content"] for each in self.get("entries")["items"] if each["content"]}

    def asks(self, *questions):
        """The last reply of a new conversation."""
        self._sessions += 1
        return [self.prosa.ask(question, f"{id(self)}-{self._sessions}") for question in questions][-1]

    def figure(self, question):
        (row,) = values(self.asks(question))
        return row[0]

    def verifies(self, question):
        rating = {"message_id": self.asks(question)["message_id"], "rating": "up"}
        body(self.http.post(f"/feedback/{body(self.http.post('/feedback', json=rating))['id']}/approve"))
