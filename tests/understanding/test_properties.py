"""What holds for every number, every date and any text."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.language.pt.period_reader import PeriodReader
from backend.language.pt.tokens import tokenize
from backend.understanding.reading import Proposal
from backend.understanding.reasons import Reason
from tests.understanding.seeds import TODAY
from tests.understanding.support import NAMES, Company, Conversation, load

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

SMALL = [
    "zero", "um", "dois", "três", "quatro", "cinco", "seis", "sete", "oito", "nove", "dez", "onze", "doze",
    "treze", "catorze", "quinze", "dezesseis", "dezessete", "dezoito", "dezenove",
]  # fmt: skip
TENS = ["vinte", "trinta", "quarenta", "cinquenta", "sessenta", "setenta", "oitenta", "noventa"]
HUNDREDS = [
    "cento", "duzentos", "trezentos", "quatrocentos", "quinhentos", "seiscentos", "setecentos",
    "oitocentos", "novecentos",
]  # fmt: skip
MONTHS = [
    "janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro", "outubro",
    "novembro", "dezembro",
]  # fmt: skip
ONE_DAY = timedelta(days=1)
days = st.dates(date(1990, 1, 1), date(2060, 12, 31))


def spoken(number: int) -> str:
    if number < 20 or number == 100:
        return "cem" if number == 100 else SMALL[number]
    size = next(size for size in (10**6, 1000, 100, 10) if number >= size)
    count, rest = divmod(number, size)
    if size == 10**6:
        head = "um milhão" if count == 1 else f"{spoken(count)} milhões"
    elif size == 1000:
        head = "mil" if count == 1 else f"{spoken(count)} mil"
    else:
        head = HUNDREDS[count - 1] if size == 100 else TENS[count - 2]
    joint = " e " if rest < 100 or rest % 100 == 0 else " "
    return head + joint + spoken(rest) if rest else head


def written(number: Decimal | int) -> str:
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


def numbers_in(text: str) -> list[Decimal]:
    return [token.number for token in tokenize(text) if token.number is not None]


def periods_in(text: str, today: date = TODAY) -> list[tuple[date | None, date | None]]:
    """The first day of each, and the day after its last."""
    return [(period.start, period.end) for *_, period in PeriodReader(today).find(tokenize(text))]


@seeded
@given(st.integers(2, 2_000) | st.integers(2, 999_999_999))  # a lone "um" is an article
def test_whole_numbers_round_trip(number: int) -> None:
    for form in (str(number), written(number), spoken(number)):
        assert numbers_in(f"acima de {form} reais") == [number], form


@seeded
@given(st.decimals(0, 10**9, places=2))
def test_money_round_trips(amount: Decimal) -> None:
    assert numbers_in(f"R$ {written(amount)}?") == numbers_in(f"R${written(amount)}.") == [amount]


@seeded
@given(st.decimals(1, 999, places=1), st.sampled_from([("mil", 1000), ("milhões", 10**6)]))
def test_digits_with_a_scale_round_trip(amount: Decimal, scale: tuple[str, int]) -> None:
    assert numbers_in(f"{written(amount)} {scale[0]}") == [amount * scale[1]]


@seeded
@given(days)
def test_dates_round_trip(day: date) -> None:
    month = MONTHS[day.month - 1]
    for form in (
        f"{day:%d/%m/%Y}",
        f"{day.day}/{day.month}/{day.year}",
        day.isoformat(),
        f"{day.day} de {month} de {day.year}",
        f"{'primeiro' if day.day == 1 else spoken(day.day)} de {month} de {spoken(day.year)}",
    ):
        assert periods_in(f"em {form}") == [(day, day + ONE_DAY)], form


@seeded
@given(days, days)
def test_a_range_keeps_its_last_day(one: date, other: date) -> None:
    first, last = sorted((one, other))
    assert periods_in(f"entre {first:%d/%m/%Y} e {last:%d/%m/%Y}") == [(first, last + ONE_DAY)]


@seeded
@given(days)
def test_relative_periods_follow_the_clock(today: date) -> None:
    first = today.replace(day=1)
    assert periods_in("ontem", today) == [(today - ONE_DAY, today)]
    assert periods_in("mês passado", today) == [((first - ONE_DAY).replace(day=1), first)]


@seeded
@given(text=st.text(max_size=60))
def test_any_text_is_read(companies: dict[str, Company], text: str) -> None:
    turn = Conversation(companies["wholesale"]).ask(f"Quantos pedidos {text}")
    assert (turn.rows is not None) == isinstance(turn.reading.verdict, Proposal)


@pytest.mark.parametrize("database", NAMES)
@settings(seeded, max_examples=12)
@given(data=st.data())
def test_what_is_planned_from_shuffled_words_passes_the_guard_and_runs(
    companies: dict[str, Company], database: str, data: st.DataObject
) -> None:
    """A real question first, so that the jumbles after it are read as follow-ups too."""
    questions = st.sampled_from(list(load("planner")[database])).map(lambda text: text.rstrip("?").split())
    words = data.draw(questions)
    spliced = words[: data.draw(st.integers(1, 6))] + data.draw(questions)[data.draw(st.integers(1, 4)) :]
    conversation = Conversation(companies[database])
    for question in (words, ["e", *data.draw(questions)[-3:]], spliced, data.draw(st.permutations(words))):
        turn = conversation.ask(" ".join(question))
        assert (turn.rows is not None) == isinstance(turn.reading.verdict, Proposal)


@pytest.mark.parametrize(
    "filler", ["bom dia, tudo bem? ", "valor total dos pedidos entregues por cliente em 2024 e ", "x"]
)
def test_the_longest_question_is_read(companies: dict[str, Company], filler: str) -> None:
    """Its time is not asserted; `pytest --durations` shows it."""
    question = (filler * 4000)[:3970] + ". Quantos vendedores temos?"
    assert Conversation(companies["wholesale"]).ask(question).reading.reason is Reason.UNKNOWN_WORD
