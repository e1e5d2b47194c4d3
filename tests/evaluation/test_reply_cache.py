from pathlib import Path

from backend.evaluation.reply_cache import ReplyCache


def test_replies_outlive_the_run_and_stay_with_their_model(tmp_path: Path) -> None:
    file = tmp_path / "new" / "replies.jsonl"
    ReplyCache(file, "small")["prompt"] = "SELECT 1"
    ReplyCache(file, "large")["prompt"] = "SELECT\n'ação'"
    assert ReplyCache(file, "small") == {"prompt": "SELECT 1"}
    assert ReplyCache(file, "other") == {}
    assert ReplyCache(file, None) == {"prompt": "SELECT\n'ação'"}


def test_a_half_written_line_loses_only_itself(tmp_path: Path) -> None:
    file = tmp_path / "replies.jsonl"
    ReplyCache(file, "small").update(first="1", second="2")
    file.write_bytes(file.read_bytes()[:-5])
    ReplyCache(file, "small")["third"] = "3"
    assert ReplyCache(file, "small") == {"first": "1", "third": "3"}


def test_only_a_reply_that_is_reused_counts_as_a_hit(tmp_path: Path) -> None:
    cache = ReplyCache(tmp_path / "replies.jsonl", "small")
    cache["prompt"] = "reply"
    assert (cache["prompt"], cache.hits) == ("reply", 0)
    assert (cache.get("prompt"), cache.get("other"), cache.hits) == ("reply", None, 1)
