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

import yaml

from backend.demo import DEMO_DOCUMENTS
from backend.knowledge.outline import one_line
from backend.services.knowledge_service import KnowledgeService, Passage
from backend.store.store import Store

LARGE_CORPUS = 50_000
DEMO_QUESTIONS = Path(__file__).with_name("retrieval_demo.yaml")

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
    report_demo()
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


def report_demo() -> None:
    questions = yaml.safe_load(DEMO_QUESTIONS.read_text(encoding="utf-8"))
    with new_service() as service:
        service.seed_once(DEMO_DOCUMENTS)
        print(f"The demo: {size_of(service)}")
        hits = [
            holds_answer({"answers": [answer]}, service.relevant(question)[:1])
            for question, answer in questions["answered"].items()
        ]
        show("relevant: the first passage answers a policy question", hits)
        accepted = [bool(service.relevant(question)) for question in questions["not_answered"]]
        show("relevant: accepts small talk or a data question", accepted)


def report_speed(paragraphs: Sequence[Record], questions: Sequence[Record]) -> None:
    """On copies of the documents, so that every word of a question has hundreds of passages to rank."""
    with new_service() as service:
        copies, stored = itertools.cycle(whole_documents(paragraphs).items()), 0
        while stored < LARGE_CORPUS:
            stored += service.add_text(*next(copies)).passages
        print(f"Copies: {size_of(service)}")
        searches = [partial(service.search, question["question"]) for question in questions]
        show_times("first search, which builds the index", searches[:1])
        show_times("search", searches)
        service.add_text(*next(copies))
        show_times("first search after a change", searches[:1])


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


def show_times(label: str, jobs: Sequence[Callable[[], object]]) -> None:
    """On a busy machine the clock also counts the waits for a core; processor time does not."""
    for kind, measured in zip(
        ("clock", "processor"), zip(*map(milliseconds, jobs), strict=True), strict=True
    ):
        times = sorted(measured)
        tail = f", p99 {times[len(times) * 99 // 100]:.1f}, slowest {times[-1]:.1f}" if len(times) > 1 else ""
        print(f"  {label}, {kind} ms: median {statistics.median(times):.1f}{tail}")


def milliseconds(job: Callable[[], object]) -> tuple[float, float]:
    clock, processor = time.perf_counter(), time.process_time()
    job()
    return (time.perf_counter() - clock) * 1000, (time.process_time() - processor) * 1000


if __name__ == "__main__":
    main()
