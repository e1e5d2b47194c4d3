"""The conversation benchmark's three targets. Each report returns whether its target is met, or None."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from click import echo

from backend.chains.reply import Reply
from backend.evaluation.verdicts import Verdict
from benchmarks.conversation_live import STAGES, LiveTurn

MAX_MISSED = 1
MIN_SPEEDUP = 8
MAX_OUTSIDE_TRANSCRIPTION_MS = 100
MAX_LIVE_SHARE = 0.4


@dataclass(frozen=True)
class Upload:
    reply: Reply
    elapsed_s: float

    @property
    def outside_transcription_ms(self) -> float:
        """All but Whisper itself: HTTP, decoding and voice detection count."""
        return 1000 * self.elapsed_s - self.reply.timings_ms["transcription"]


@dataclass
class Result:
    audio: str
    verdicts: dict[str, Verdict]  # typed, uploaded and live
    upload: Upload
    live: LiveTurn
    peer_s: float = 0.0  # openai-whisper's time to transcribe the clip
    baseline: Upload | None = None

    @property
    def is_planned(self) -> bool:
        return self.upload.reply.sql_source == "planner"


def report_accuracy(results: Sequence[Result]) -> bool:
    echo(f"\nTyped against spoken, {len(results)} questions")
    for way in results[0].verdicts:
        verdicts = [result.verdicts[way] for result in results]
        echo(f"  {way:9}" + ", ".join(f"{verdicts.count(v)} {v}" for v in ("right", "wrong", "declined")))
    for result in _missed(results, "uploaded"):
        echo(f"  uploaded {result.audio}: {result.upload.reply.transcription}")
    for result in _missed(results, "live"):
        echo(f"  live     {result.audio}: {result.live.reply.transcription}")
    missed = len(_missed(results, "uploaded"))
    return _target(
        f"{missed} right when typed and missed when uploaded", f"{MAX_MISSED}", missed <= MAX_MISSED
    )


def report_uploads(results: Sequence[Result]) -> bool | None:
    echo("\nUpload to answer, medians")
    planned = [result for result in results if result.is_planned]
    if not planned:
        _describe_uploads("all", results)
        return echo("  NOT MEASURED: the planner took no question.")
    speedup = _describe_uploads("planner", planned)
    _describe_uploads("all", results)
    outside_ms = median(result.upload.outside_transcription_ms for result in planned)
    limit_ms = MAX_OUTSIDE_TRANSCRIPTION_MS
    is_lean = _target(f"{outside_ms:.0f} ms outside transcription", f"{limit_ms} ms", outside_ms <= limit_ms)
    if speedup is None:
        echo("  NOT MEASURED: the speed-up, since the baseline was run on no planner question.")
        return None if is_lean else False
    is_fast = speedup >= MIN_SPEEDUP
    return _target(f"{speedup:.1f} times faster", f"{MIN_SPEEDUP}", is_fast, "at least") and is_lean


def report_live(results: Sequence[Result]) -> bool | None:
    echo("\nLive, from the end of speech, medians")
    turns = [result.live for result in results]
    for stage in STAGES.values():
        if times_s := [turn.stages_s[stage] for turn in turns if stage in turn.stages_s]:
            echo(f"  {stage:15}{_median_ms(times_s)}")
    if not all(turn.was_spoken for turn in turns):
        return echo("  NOT MEASURED: the first audio, since the server has no voice.")
    total_s, peer_s = median(turn.total_s for turn in turns), median(result.peer_s for result in results)
    echo(f"  {'first audio':15}{_median_ms([total_s])}\n  {'openai-whisper':15}{_median_ms([peer_s])}")
    share = total_s / peer_s
    return _target(f"{share:.2f} of openai-whisper's time", f"{MAX_LIVE_SHARE}", share <= MAX_LIVE_SHARE)


def _missed(results: Sequence[Result], way: str) -> list[Result]:
    return [result for result in results if result.verdicts["typed"] == "right" != result.verdicts[way]]


def _describe_uploads(group: str, results: Sequence[Result]) -> float | None:
    """Returns the speed-up over the baseline, on the questions that both answered."""
    uploads = [result.upload for result in results]
    outside_ms = median(upload.outside_transcription_ms for upload in uploads)
    echo(f"  {group}, {len(uploads)} questions: {_median_ms(upload.elapsed_s for upload in uploads).strip()}")
    echo(f"    outside transcription {outside_ms:.0f} ms; by stage, in ms: {_stages(uploads)}")
    pairs = [(result.upload.elapsed_s, result.baseline.elapsed_s) for result in results if result.baseline]
    if not pairs:
        return None
    own_s, baseline_s = map(median, zip(*pairs, strict=True))
    echo(f"    on {len(pairs)} of them: {own_s:.2f} s, and the baseline {baseline_s:.2f} s")
    return baseline_s / own_s


def _stages(uploads: Sequence[Upload]) -> str:
    timings = [upload.reply.timings_ms for upload in uploads]
    stages = dict.fromkeys(stage for timing in timings for stage in timing)
    return ", ".join(f"{stage} {median(t.get(stage, 0) for t in timings):.0f}" for stage in stages)


def _median_ms(times_s: Iterable[float]) -> str:
    return f"{1000 * median(times_s):6.0f} ms"


def _target(finding: str, limit: str, is_met: bool, bound: str = "at most") -> bool:
    echo(f"  {'MET' if is_met else 'MISSED'}: {finding} (target: {bound} {limit})")
    return is_met
