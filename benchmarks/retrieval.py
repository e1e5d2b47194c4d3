"""Recall, relevance and speed of the knowledge search, through the real service on SQLite.

    python -m benchmarks.retrieval PATH [--unrelated QUESTIONS.jsonl ...]

PATH holds passages.jsonl (id, title, text) and questions.jsonl (question, passage_id, answers).
"""

import argparse
import itertools
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from backend.knowledge.outline import one_line
from backend.services.knowledge_service import KnowledgeService, Passage
from backend.store.store import Store

LARGE_CORPUS = 50_000

Record = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path", type=Path)
    parser.add_argument("--unrelated", type=Path, nargs="*", default=[], help="questions on other subjects")
    arguments = parser.parse_args()
    paragraphs = read_records(arguments.path / "passages.jsonl")
    questions = read_records(arguments.path / "questions.jsonl")
    report_recall(paragraphs, questions, arguments.unrelated)
    report_whole_documents(paragraphs, questions)
    report_speed(paragraphs, questions)


def report_recall(
    paragraphs: Sequence[Record], questions: Sequence[Record], unrelated: Sequence[Path]
) -> None:
    """Each paragraph is a document, which the service splits as it sees fit."""
    with new_service() as service:
        ids = {
            paragraph["id"]: service.add_text(paragraph["title"], paragraph["text"]).id
            for paragraph in paragraphs
        }
        print(f"A document per paragraph: {size_of(service)}")

        def from_source(question: Record, find: Callable[[str], list[Passage]]) -> list[Passage]:
            return [
                found
                for found in find(question["question"])
                if found.document_id == ids[question["passage_id"]]
            ]

        for name, find in (("search", service.search), ("relevant", service.relevant)):
            hits = [from_source(question, find) for question in questions]
            show(f"{name}: Recall@3", [bool(found) for found in hits])
            show(f"{name}: and the passage holds the answer", list(map(holds_answer, questions, hits)))
        for path in unrelated:
            accepted = [bool(service.relevant(record["question"])) for record in read_records(path)]
            show(f"relevant: accepts {path.parent.name}/{path.name}", accepted)


def report_whole_documents(paragraphs: Sequence[Record], questions: Sequence[Record]) -> None:
    """The paragraphs of a title are one document, so the splitter has to find its own boundaries."""
    with new_service() as service:
        for title, text in whole_documents(paragraphs).items():
            service.add_text(title, text)
        print(f"A document per title: {size_of(service)}")
        hits = [holds_answer(question, service.search(question["question"])) for question in questions]
        show("search: one of 3 passages holds the answer", hits)


def report_speed(paragraphs: Sequence[Record], questions: Sequence[Record]) -> None:
    """On copies of the documents, so that every word of a question has hundreds of passages to rank."""
    with new_service() as service:
        copies, stored = itertools.cycle(whole_documents(paragraphs).items()), 0
        while stored < LARGE_CORPUS:
            stored += service.add_text(*next(copies)).passages
        print(f"Copies: {size_of(service)}")
        searches = [partial(service.search, question["question"]) for question in questions]
        print(f"  first search, which builds the index: {milliseconds(searches[0]):.0f} ms")
        times = sorted(map(milliseconds, searches))
        median, p99 = statistics.median(times), times[len(times) * 99 // 100]
        print(f"  search: median {median:.1f} ms, 99th percentile {p99:.1f} ms, slowest {times[-1]:.1f} ms")
        service.add_text(*next(copies))
        print(f"  first search after a change: {milliseconds(searches[0]):.0f} ms")


@contextmanager
def new_service() -> Iterator[KnowledgeService]:
    with TemporaryDirectory() as folder, closing(Store(f"sqlite:///{folder}/store.sqlite")) as store:
        yield KnowledgeService(store)


def read_records(path: Path) -> list[Record]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def whole_documents(paragraphs: Sequence[Record]) -> dict[str, str]:
    texts = defaultdict(list)
    for paragraph in paragraphs:
        texts[paragraph["title"]].append(paragraph["text"])
    return {title: "\n\n".join(parts) for title, parts in texts.items()}


def holds_answer(question: Record, passages: Sequence[Passage]) -> bool:
    return any(
        one_line(answer) in one_line(found.text) for answer in question["answers"] for found in passages
    )


def size_of(service: KnowledgeService) -> str:
    documents = service.documents()
    return f"{len(documents)} documents, {sum(document.passages for document in documents)} passages"


def show(label: str, outcomes: Sequence[bool]) -> None:
    print(f"  {label}: {statistics.mean(outcomes):.1%} ({sum(outcomes)} of {len(outcomes)})")


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    main()
