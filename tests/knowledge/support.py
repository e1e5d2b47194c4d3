from pathlib import Path

FILES = Path(__file__).with_name("files")


def send(prosa, name, content=None, **fields):
    """Uploads the content under that name, or else the sample that has it."""
    data = (FILES / name).read_bytes() if content is None else content
    return prosa.http.post("/knowledge", files={"file": (name, data)}, data=fields)


def titles(prosa):
    return [item["title"] for item in prosa.http.get("/knowledge").json()["items"]]


def found(prosa, question):
    return prosa.http.get("/knowledge/search", params={"q": question, "k": 50}).json()["items"]
