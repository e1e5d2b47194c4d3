"""Reads stretches of time from a question, against a given day."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date

from backend.language.pt.morphology import fold, singular
from backend.language.pt.periods import DAY, MONTH_NAMES, Ago, Period, add_months, months_from, one_day
from backend.language.pt.tokens import Token
from backend.language.pt.vocabulary import NUMBERS

_MONTHS = {
    fold(name): number
    for names in (MONTH_NAMES, NUMBERS["english_months"])
    for number, name in enumerate(names, start=1)
}

_ORDINALS = {fold(word): value for word, value in NUMBERS["ordinals"].items()}

_MONTHS_IN = {"mes": 1, "bimestre": 2, "trimestre": 3, "quadrimestre": 4, "semestre": 6, "ano": 12}

PERIOD_WORDS = frozenset({*_MONTHS, *_MONTHS_IN, "ontem", "anteontem", "amanha", "semana", "passado"})

_MONTH = "|".join(_MONTHS)

_UNIT = "dia|semana|" + "|".join(_MONTHS_IN)

_YEAR = r"(?:19|20)\d\d"

_THIS = "(?:[nd]?es[ts][ea])"

_OF_YEAR = (
    rf"(?: (?:de |do |em |no |of )?(?P<year>(?:ano de )?{_YEAR}|{_THIS} ano|ano (?:passado|retrasado)))?"
)

_NTH = rf"{'|'.join(_ORDINALS)}|\do?|ultimo"

_FISCAL = (
    rf"(?:(?P<way>{_THIS}|ultimo|proximo|atual) )?(?P<noun>(?:ano )?fiscal|exercicio(?: fiscal| social)?)"
    rf"(?: (?P<after>passado|anterior|atual|corrente|que vem)| (?:de )?(?P<year>{_YEAR})(?P<end>[/-]\d+)?)?"
)
_FISCAL_NOUN = re.compile("ano fiscal|exercicio")
_STEPS = {"passad": -1, "anterior": -1, "ultim": -1, "retrasad": -2, "proxim": 1, "que": 1}

_DAY_NUMBER = r"(?:\d\d?o?|primeiro)"

_DUE = frozenset({"vence", "vencem", "vencer", "vencera", "vencerao", "proximo"})
_OWED = re.compile(r"\b(?:a|para|pra|vou|vamos|que) (?:receber|pagar)\b")
_LOOKS_BACK = re.compile(r"\b(?:venc(?:id|eu|eram)|atras|demor|lev[ao]|ficou|ficaram|tempo)")
_MONTHS_AHEAD = 6

_AGO = (
    rf"(?:ha|faz|fazem|a(?= mais de)) (?P<way>mais de |pelo menos |menos de |ate )?"
    rf"(?P<count>\d{{1,3}}|uma?) (?P<unit>(?:{_UNIT})(?:es|s)?)(?P<more> ou mais)?(?! atras)"
)
_WEEKDAYS = ("segunda", "terca", "quarta", "quinta", "sexta", "sabado", "domingo")
_WEEKDAY = rf"(?P<day>{'|'.join(_WEEKDAYS)}|(?:fim|final) de semana)(?: feira)?"
_SO_FAR = re.compile("ate (?:hoje|agora|o momento) ")

_SINCE_THE_START = "(?:desde o|do(?= .* ate hoje)) (?:inicio|comeco)"
_JOINT = re.compile(r"(?:e|a|ate|ao) (?:o |os )?")
_OPENING = re.compile(
    r"(?:(?P<since>desde|a partir d[eo])|(?P<after>depois d[eo]|apos|posterior(?:es)? ao?)"
    r"|(?P<before>antes d[eo]|anterior(?:es)? ao?)|(?P<until>ate)) (?:o )?"
)


class PeriodReader:
    """`previous` is the period of the question before, which "e em fevereiro?" leans on."""

    def __init__(self, today: date, previous: Period | None = None, fiscal_start: int = 1) -> None:
        self._today = today
        self._previous = previous
        self._fiscal_start = fiscal_start
        self._looks_ahead = self._is_of_debts = False
        forms: dict[str, Callable[[re.Match[str], int | None], Period | None]] = {
            rf"(?P<nth>{_NTH}) (?P<unit>\w+mestre) (?:do |(?=fiscal)){_FISCAL}": self._fiscal_part,
            rf"desde o (?:inicio|comeco) (?:do )?{_FISCAL}": self._fiscal_beginning,
            rf"(?!fiscal){_FISCAL}": self._fiscal_year,
            r"(?:dia )?(?P<day>\d\d?)/(?P<month>\d\d?)(?:/(?P<year>\d{4}|\d\d))?": self._day,
            rf"(?P<year>{_YEAR})-(?P<month>\d\d)-(?P<day>\d\d)": self._day,
            rf"(?:dia )?(?P<day>{_DAY_NUMBER}) de (?P<month>{_MONTH}){_OF_YEAR}": self._day,
            rf"(?P<month>\d\d?)/(?P<year>{_YEAR})": self._month,
            rf"(?P<year>{_YEAR})-(?P<month>\d\d)": self._month,
            rf"(?:mes de )?(?P<month>{_MONTH})(?: passado)?{_OF_YEAR}": self._month,
            rf"(?P<half>primeira|segunda) quinzena de (?P<month>{_MONTH}){_OF_YEAR}": self._fortnight,
            rf"(?P<nth>{_NTH}) (?P<unit>\w+mestre){_OF_YEAR}": self._part_of_year,
            rf"(?:(?P<count>\d) )?(?P<edge>primeiros?|ultimos?) mes(?:es)?{_OF_YEAR}": self._edge_of_year,
            rf"(?P<edge>primeiros|ultimos) (?P<count>\d) meses{_OF_YEAR}": self._edge_of_year,
            r"(?:mesmo (?:mes|periodo) do )?(?P<unit>ano|mes) (?P<way>anterior|seguinte)": self._neighbour,
            r"mesmo (?:mes|periodo) do (?P<unit>ano) (?P<way>passado)": self._neighbour,
            r"(?P<count>um|\d) (?P<unit>ano|mes)e?s? (?P<way>antes|depois)(?! d[eoa]s? )": self._neighbour,
            rf"(?P<way>ultim|proxim)[ao]s (?P<count>\d{{1,3}}) (?P<unit>(?:{_UNIT})(?:es|s)?)": self._rolling,
            _AGO: self._ago,
            r"(?P<way>ate) o (?:fim|final) d\w+ (?P<unit>semana|mes|ano)(?! (?:de|pass|que))": self._rest,
            rf"ultim[ao] {_WEEKDAY}": self._last_weekday,
            rf"{_WEEKDAY} passad[ao]": self._last_weekday,
            rf"(?P<unit>{_UNIT}) (?P<way>passad[ao]|retrasad[ao]|que vem|atual|corrente)": self._relative,
            rf"(?P<way>{_THIS}|esta|ultim[ao]|proxim[ao]) (?P<unit>(?!dia)(?:{_UNIT}))": self._relative,
            rf"{_SINCE_THE_START} (?:do|{_THIS}) (?P<unit>ano|mes)": self._beginning,
            r"(?P<way>hoje|ontem|anteontem|amanha)": self._near_day,
            rf"(?:ano de |ano )?(?P<year>{_YEAR})": self._year,
        }
        self._forms = [(re.compile(f"{pattern} "), read) for pattern, read in forms.items()]

    @property
    def today(self) -> date:
        return self._today

    def find(self, tokens: Sequence[Token]) -> Iterator[tuple[int, int, Period]]:
        """Each period with the tokens that it spans, left to right."""
        self._looks_ahead = any(token.word in _DUE for token in tokens)
        plain = " ".join(token.plain for token in tokens)
        self._is_of_debts = bool(_OWED.search(plain) and not _LOOKS_BACK.search(plain))
        index = 0
        while index < len(tokens):
            text = "".join(f"{token.word} " for token in tokens[index : index + 20])
            found = (
                self._range(text) or self._within_a_year(text) or self._open_ended(text) or self._simple(text)
            )
            if found and found[1].start and (so_far := _SO_FAR.match(text, found[0])):
                found = so_far.end(), found[1] & Period(None, self._today + DAY)
            length = text.count(" ", 0, found[0]) if found else 1
            is_a_grain = index and tokens[index - 1].word in ("por", "cada") and _FISCAL_NOUN.match(text)
            if text.startswith("mes ") and length > 1 and tokens[index].clause != tokens[index + 1].clause:
                found, length = None, 1  # "mês a mês, de agosto a novembro"
            if found and not is_a_grain:
                yield index, index + length, found[1]
            index += length

    def _simple(self, text: str, at: int = 0, year: int | None = None) -> tuple[int, Period] | None:
        for pattern, read in self._forms:
            if match := pattern.match(text, at):
                with suppress(ValueError, OverflowError):  # 31/02 is no date, and stays unread
                    if period := read(match, year):
                        return match.end(), period
        return None

    def _range(self, text: str) -> tuple[int, Period] | None:
        opening = re.match(r"(entre|de|do|desde) (?:os dias |o dia |dia |o |os meses de |os anos de )?", text)
        if not opening:
            return None
        first = self._simple(text, opening.end())
        bare_day = re.compile(f"({_DAY_NUMBER}) ").match(text, opening.end())
        first_end = first[0] if first else bare_day.end() if bare_day else len(text)
        joint = _JOINT.match(text, first_end)
        if not joint or (joint[0].startswith("e ") and opening[1] != "entre"):
            return None
        says_its_year = first and first[1].start and re.search(_YEAR, text[:first_end])
        last = self._simple(text, joint.end(), int(says_its_year[0]) if says_its_year else None)
        if not last or not last[1].start:
            return None
        if not first and bare_day and last[1].grain != "day":  # "entre o primeiro e o segundo trimestre"
            is_of_parts = bare_day[1] == "primeiro" and "mestre" in text[joint.end() : last[0]]
            return (last[0], Period(date(last[1].start.year, 1, 1), last[1].end)) if is_of_parts else None
        start = self._range_start(text, opening.end(), bare_day if not first else None, last[1].start)
        return (last[0], Period(start, last[1].end)) if start else None

    def _within_a_year(self, text: str) -> tuple[int, Period] | None:
        """A year, and then a part of it: "em 1999, até junho"."""
        whole = self._simple(text)
        if not (whole and whole[1].grain == "year" and whole[1].start):
            return None
        reader = PeriodReader(self._today, previous=whole[1])
        link = re.compile("(?:(?:no|em) )?").match(text, whole[0])
        at = link.end() if link else whole[0]
        part = reader._open_ended(text[at:]) or reader._simple(text[at:])
        is_inside = part and part[1].grain != "year" and not re.search(_YEAR, text[at : at + part[0]])
        return (
            (at + part[0], whole[1] & part[1])
            if part and is_inside and re.search(_MONTH, text[at : at + part[0]])
            else None
        )

    def _edge_of_year(self, match: re.Match[str], year: int | None) -> Period | None:
        count = int(match["count"] or 1)
        first_month = 1 if match["edge"].startswith("primeir") else 13 - count
        return (
            months_from(self._year_of(match, first_month, year), first_month, count)
            if match["year"]
            else None
        )

    def _range_start(self, text: str, at: int, bare_day: re.Match[str] | None, last: date) -> date | None:
        """The first half of a range borrows the month and the year that only the second half says."""
        if bare_day:
            day = _day_number(bare_day[1])
            return last.replace(day=day) if 0 < day <= last.day else None
        for year in (last.year, last.year - 1):
            first = self._simple(text, at, year)
            if first and first[1].start and first[1].start <= last:
                return first[1].start
        return None

    def _open_ended(self, text: str) -> tuple[int, Period] | None:
        opening = _OPENING.match(text)
        found = self._simple(text, opening.end() if opening else 0)
        if not found:
            return None
        end, period = found
        if not opening:
            onward = re.compile("(em diante|para ca|para frente) ").match(text, end)
            return onward and (onward.end(), Period(period.start, None))
        bounds = {
            "since": Period(period.start, None),
            "after": Period(period.end, None),
            "before": Period(None, period.start),
            "until": Period(None, period.end),
        }
        return end, bounds[str(opening.lastgroup)]

    def _year_of(self, match: re.Match[str], month: int, borrowed: int | None) -> int:
        """With no year said: that of the conversation, or else the month's last or next coming."""
        said = match["year"] or ""
        if digits := re.search(r"\d+", said):
            return int(digits[0]) + (2000 if len(digits[0]) == 2 else 0)
        if said:
            return self._today.year - {"passado": 1, "retrasado": 2}.get(said.split()[-1], 0)
        if borrowed:
            return borrowed
        if self._previous and self._previous.start:
            return self._previous.start.year
        is_near = (month - self._today.month) % 12 <= _MONTHS_AHEAD  # or else it is what is left of the last
        if self._looks_ahead or (self._is_of_debts and is_near):
            return self._today.year + 1 if month < self._today.month else self._today.year
        has_come = month < self._today.month or (month == self._today.month and "passado" not in match[0])
        return self._today.year if has_come else self._today.year - 1

    def _day(self, match: re.Match[str], year: int | None) -> Period:
        month = _month_number(match["month"])
        return one_day(date(self._year_of(match, month, year), month, _day_number(match["day"])))

    def _month(self, match: re.Match[str], year: int | None) -> Period:
        month = _month_number(match["month"])
        return months_from(self._year_of(match, month, year), month, 1)

    def _fortnight(self, match: re.Match[str], year: int | None) -> Period:
        month = self._month(match, year)
        middle = month.start and month.start.replace(day=16)
        return Period(month.start, middle) if match["half"] == "primeira" else Period(middle, month.end)

    def _year(self, match: re.Match[str], _: int | None) -> Period:
        return months_from(int(match["year"]), 1, 12)

    def _part_of_year(self, match: re.Match[str], year: int | None) -> Period | None:
        size = _MONTHS_IN.get(match["unit"])
        if not size or (match["nth"] == "ultimo" and not match["year"]):
            return None
        nth = 12 // size if match["nth"] == "ultimo" else _day_number(match["nth"])
        month = (nth - 1) * size + 1
        return months_from(self._year_of(match, month, year), month, size)

    def _neighbour(self, match: re.Match[str], _: int | None) -> Period | None:
        steps = 1 if match["way"] in ("seguinte", "depois") else -1
        count = match.groupdict().get("count")
        steps *= int(count) if count and count.isdigit() else 1
        size = _MONTHS_IN[match["unit"]]
        if self._previous is None and not (count or match[0].startswith("mesmo")):
            return self._current(size).shifted(steps * size)
        return self._previous and self._previous.shifted(steps * size)

    def _rolling(self, match: re.Match[str], _: int | None) -> Period:
        """Today counts as one of the last seven days, and as the first of the next seven."""
        unit, count = singular(match["unit"]), int(match["count"])
        edge, count = (self._today + DAY, -count) if match["way"] == "ultim" else (self._today, count)
        if unit in _MONTHS_IN:
            other = add_months(edge, count * _MONTHS_IN[unit])
        else:
            other = edge + DAY * count * (7 if unit == "semana" else 1)
        return Period(min(edge, other), max(edge, other))

    def _ago(self, match: re.Match[str], _: int | None) -> Period:
        unit, count = singular(match["unit"]), int(match["count"]) if match["count"].isdigit() else 1
        if unit in _MONTHS_IN:
            then = add_months(self._today, -count * _MONTHS_IN[unit])
        else:
            then = self._today - DAY * count * (7 if unit == "semana" else 1)
        way = (match["way"] or "").strip()
        if way in ("menos de", "ate"):
            return Ago(then + DAY * (way == "menos de"), self._today + DAY)
        return Ago(None, then + DAY * (way != "mais de"), is_bare=not (way or match["more"]))

    def _rest(self, match: re.Match[str], _: int | None) -> Period | None:
        current = self._relative(match, None)
        return current and Period(None, current.end)

    def _last_weekday(self, match: re.Match[str], _: int | None) -> Period:
        last, length = (_WEEKDAYS.index(match["day"]), 1) if match["day"] in _WEEKDAYS else (6, 2)
        end = self._today - DAY * ((self._today.weekday() - last - 1) % 7)
        return Period(end - DAY * length, end)

    def _relative(self, match: re.Match[str], _: int | None) -> Period | None:
        steps = _steps(match["way"])
        if match["unit"] == "semana":
            monday = self._today + DAY * (7 * steps - self._today.weekday())
            return Period(monday, monday + 7 * DAY)
        if match["unit"] == "dia":
            return None
        size = _MONTHS_IN[match["unit"]]
        return self._current(size).shifted(steps * size)

    def _current(self, months: int) -> Period:
        """The month, quarter or year that today is in."""
        return months_from(self._today.year, (self._today.month - 1) // months * months + 1, months)

    def _beginning(self, match: re.Match[str], _: int | None) -> Period:
        """Only as a lower bound: nobody agrees on where "o começo do ano" ends."""
        return Period(self._current(_MONTHS_IN[match["unit"]]).start, None)

    def _fiscal_year(self, match: re.Match[str], _: int | None) -> Period | None:
        """It goes by the year in which it starts."""
        way, start = match["way"] or match["after"] or "", self._fiscal_start
        if match["noun"] == "exercicio" and start == 1 and not way:
            return None  # It may be a column of years, or something done at a gym.
        current = self._today.year - (self._today.month < start)
        year = int(match["year"]) if match["year"] else current + _steps(way)
        return months_from(year, start, 12) if str(year + 1).endswith((match["end"] or "")[1:]) else None

    def _fiscal_part(self, match: re.Match[str], _: int | None) -> Period | None:
        whole, size = self._fiscal_year(match, None), _MONTHS_IN.get(match["unit"])
        if not (whole and whole.start and size):
            return None
        nth = 12 // size if match["nth"] == "ultimo" else _day_number(match["nth"])
        is_clear = match["nth"] != "ultimo" or match["noun"] != "fiscal" or match["year"]
        part = months_from(whole.start.year, whole.start.month, size).shifted((nth - 1) * size)
        return part if is_clear and 0 < nth * size <= 12 else None

    def _fiscal_beginning(self, match: re.Match[str], _: int | None) -> Period | None:
        whole = self._fiscal_year(match, None)
        return whole and Period(whole.start, None)

    def _near_day(self, match: re.Match[str], _: int | None) -> Period:
        return one_day(
            self._today + DAY * {"anteontem": -2, "ontem": -1, "hoje": 0, "amanha": 1}[match["way"]]
        )


def _steps(way: str) -> int:
    return next((steps for start, steps in _STEPS.items() if way.startswith(start)), 0)


def _day_number(word: str) -> int:
    return _ORDINALS.get(word) or int(word.rstrip("o"))


def _month_number(word: str) -> int:
    return _MONTHS.get(word) or int(word)
