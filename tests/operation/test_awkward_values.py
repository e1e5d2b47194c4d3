"""Values that a database or an encoder may refuse, in every field. Schemathesis sends no surrogates."""

import json
import re
from urllib.parse import quote

from tests.serving import on_both_databases

TEXTS = ["Quantos clientes\x00 temos?", "Quantos clientes \ud800 temos?"]
HUGE = 10**30
MOMENTS = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"]
MARK = "@@"


def bodies(message_id):
    """Sound requests, but for the field with the mark."""
    question, rating = {"question": "Oi"}, {"message_id": message_id, "rating": "up"}
    by_path = {
        "/chat": (question, ["question", "session_id", "custom_context", "feedback"]),
        "/chat/stream": (question, ["question", "session_id"]),
        "/feedback": (rating, ["message_id", "comment", "correct_sql"]),
        "/feedback/1/approve": ({}, ["question", "sql"]),
        "/knowledge": ({"title": "Trocas", "text": "Em 30 dias."}, ["title", "text"]),
        "/auth/session": ({}, ["token"]),
        "/v1/audio/speech": ({"input": "Oi"}, ["input", "voice", "speed"]),
    }
    for path, (sound, fields) in by_path.items():
        yield from ((path, sound | {field: MARK}) for field in fields)
    hello, marked = {"role": "user", "content": "Oi"}, {"role": "user", "content": MARK}
    for body in ({"messages": [marked]}, {"messages": [marked | {"role": "system"}, hello], "model": MARK}):
        yield "/v1/chat/completions", body


def addresses(document, message_id):
    """Every route that reads or deletes, with awkward values in each of its parameters in turn."""
    for template, operations in document["paths"].items():
        for method in operations.keys() & {"get", "delete"}:
            for parameter in operations[method].get("parameters", ()):
                marked = marked_address(template, parameter, message_id)
                for value in values_for(json.dumps(parameter["schema"])):
                    yield method, marked.replace(MARK, quote(str(value), errors="surrogatepass"))


def marked_address(template, parameter, message_id):
    if parameter["in"] == "path":
        return re.sub(r"{.*}", MARK, template)
    return f"{template.format(message_id=message_id, session_id='s')}?q=a&{parameter['name']}={MARK}"


def values_for(schema):
    if '"integer"' in schema:
        return [HUGE, -HUGE]
    return MOMENTS if '"date' in schema else TEXTS


@on_both_databases
def test_no_value_causes_a_server_error(serve, caplog):
    prosa = serve()
    http, message_id = prosa.http, prosa.ask("Quantos clientes temos?")["message_id"]
    http.headers["Content-Type"] = "application/json"
    responses = [
        http.post(path, content=json.dumps(body).replace(f'"{MARK}"', json.dumps(value)))
        for path, body in bodies(message_id)
        for value in (*TEXTS, HUGE)
    ]
    responses += [http.request(*target) for target in addresses(http.get("/openapi.json").json(), message_id)]

    assert [(r.request.url, r.request.content) for r in responses if r.is_server_error] == []
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []
    assert sum(response.is_success for response in responses) > len(responses) / 5
