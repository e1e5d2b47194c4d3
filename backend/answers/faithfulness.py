"""Whether a model's wording may be said. A wrong "no" costs only style, so every doubt is a "no"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pydantic import JsonValue

from backend.answers.figures import WORDS, Figure, codes_in, figures_in, parts_of, read
from backend.answers.result import MOST_SPOKEN
from backend.database.outcomes import NoRows, Rows
from backend.language.pt.morphology import fold, lemma
from backend.language.pt.tokens import Token
from backend.language.pt.units import UNIT_PHRASES, Unit
from backend.language.pt.vocabulary import NUMBERS, Phrases, folded

# Of a result of up to this many rows, the first few must be given, and the rest given or counted.
SHORT_RESULT = 5

Row = Sequence[JsonValue]

_DENIALS: Phrases[str] = Phrases({"denial": WORDS["denials"]})
_REFUSALS: Phrases[str] = Phrases({"refusal": WORDS["refusals"]})
_NEGATIONS = frozenset(folded(WORDS["negations"]))
_OPENERS = frozenset(folded(WORDS["openers"]))
_MONTHS = {
    fold(name): number
    for names in (NUMBERS["months"], NUMBERS["english_months"])
    for number, name in enumerate(names, start=1)
}
_LOWER_CASE_NAMES = frozenset({*folded(WORDS["lower_case_names"]), *_MONTHS})
_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d)(?:[T ].*)?)?")


def follows_from(
    text: str,
    *,
    rows: Rows | NoRows,
    question: str,
    known: Sequence[str] = (),
    meanings: Mapping[str, str] | None = None,
    english: bool = False,
) -> bool:
    """Whether `text` gives the result, and holds no figure or name from anywhere else.

    `known` are true texts that it may draw on too, such as an Answer's content and interpretation.
    `meanings` are an Answer's: what the stored codes may be called.
    """
    meanings = meanings or {}
    wording = _Wording.of(text, meanings, english=english)
    asked = _Wording.of(question, meanings, english=english)
    data = rows.rows if isinstance(rows, Rows) else ()
    cells = [cell for row in data for cell in row]
    stored = [value for value in (*cells, *rows.columns, *meanings.values()) if isinstance(value, str)]
    source = [
        *asked.tokens,
        *(token for fact in known for token in read(fact, english=english)),
        *(token for value in dict.fromkeys(stored) for form in _forms(value) for token in read(form)),
    ]
    is_countable = isinstance(rows, Rows) and len(data) > 1 and not rows.truncated
    # A known text may round a cell, which does not make "1.200.000,00" true of it.
    rounded = {f.value for f in figures_in(source) if f.step > 1 and _holds(cells, f)} - _numbers(
        asked.tokens
    )
    quotable = (_numbers(source) - rounded) | ({Decimal(len(data))} if is_countable else set())
    return (
        _has_no_other_figures(wording, cells, quotable, source)
        and _has_no_other_names(wording, source)
        and (not known or _has_no_other_units(wording, source))
        and _agrees_on_absence(wording, cells, source)
        and _gives_the_result(wording, data, asked)
        and _makes_no_tie(wording, data)
        and _keeps_rows_apart(wording, data, _numbers(asked.tokens))
    )


def is_a_refusal(text: str) -> bool:
    words = [token.plain for token in read(text)]
    return _REFUSALS.occurs_in(words) or _DENIALS.occurs_in(words)


def figures_are_in(text: str, passages: Iterable[str]) -> bool:
    """Whether every figure in `text` is in the passages: unrounded, and a percentage only as one."""
    source = [token for passage in passages for token in read(passage)]
    numbers = _numbers(source) | {Decimal(1) for token in source if token.plain in ("um", "uma")}
    percentages = {figure.value for figure in figures_in(source) if figure.percent}
    tokens = read(text)
    return all(
        figure.value in (percentages if figure.percent else numbers) for figure in figures_in(tokens)
    ) and all(_is_known_code(code, source) for code in codes_in(tokens))


@dataclass(frozen=True)
class _Wording:
    tokens: list[Token]
    figures: list[Figure]
    lemmas: list[str]
    negates: bool
    meanings: Mapping[str, str]

    @classmethod
    def of(cls, text: str, meanings: Mapping[str, str], *, english: bool) -> "_Wording":
        tokens = read(text, english=english)
        negations = _NEGATIONS.union(folded(WORDS["english_negations"]) if english else ())
        negates = any(token.plain in negations for token in tokens)
        return cls(tokens, figures_in(tokens), [lemma(token.plain) for token in tokens], negates, meanings)

    def mentions(self, value: str) -> list[int]:
        """Where the text says a stored value, in any gender and number, or a date in any usual form."""
        spellings = (*_forms(value), self.meanings.get(value, ""))
        forms = ([lemma(token.plain) for token in read(spelling)] for spelling in spellings)
        return [
            start
            for form in forms
            for start in range(len(self.lemmas))
            if form and self.lemmas[start : start + len(form)] == form
        ]

    def says(self, cell: JsonValue) -> bool:
        number = _number(cell)
        if number is None:
            return not isinstance(cell, str) or bool(self.mentions(cell))
        if str(cell) in self.meanings and self.mentions(str(cell)):
            return True
        in_a_word = (number == 0 and self.negates) or (number == 1 and {"um", "uma", "one"} & {*self.lemmas})
        return bool(in_a_word) or any(figure.stands_for(number) for figure in self.figures)


def _has_no_other_figures(
    wording: _Wording, cells: Row, quotable: set[Decimal], source: Sequence[Token]
) -> bool:
    """The rows' own numbers may be rounded. Any other is quoted as it is."""
    return all(figure.value in quotable or _holds(cells, figure) for figure in wording.figures) and all(
        _is_known_code(code, source) for code in codes_in(wording.tokens)
    )


def _has_no_other_names(wording: _Wording, source: Sequence[Token]) -> bool:
    known = {lemma(word) for token in source for word in (token.plain, *fold(token.text).split())}
    names = (
        token.plain
        for token in wording.tokens
        if token.number is None and (token.capitalised or token.plain in _LOWER_CASE_NAMES)
    )
    return all(lemma(name) in known or name.split()[0] in _OPENERS for name in names)


def _has_no_other_units(wording: _Wording, source: Sequence[Token]) -> bool:
    """A count is neither money nor a percentage. Only a `known` wording tells what the rows are."""

    def units(tokens: Sequence[Token]) -> set[Unit]:
        words = [token.plain for token in tokens if token.text.lower() != "há"]  # which is no hectare
        return {unit for start in range(len(words)) for _, unit in UNIT_PHRASES.at(words, start)}

    return units(wording.tokens) <= units(source)


def _agrees_on_absence(wording: _Wording, cells: Row, source: Sequence[Token]) -> bool:
    words = [token.plain for token in wording.tokens]
    if _REFUSALS.occurs_in(words):
        return False
    if all(cell == 0 for cell in cells):
        return bool(cells) or wording.negates
    may_negate = any(token.plain in _NEGATIONS for token in source)
    return not _DENIALS.occurs_in(words) and (may_negate or not wording.negates)


def _gives_the_result(wording: _Wording, data: Sequence[Row], asked: _Wording) -> bool:
    """What the question already said need not be said again. Of a long result, the first row will do."""
    counts_the_rest = any(figure.value in (len(data), len(data) - MOST_SPOKEN) for figure in wording.figures)
    given = 1 if len(data) > SHORT_RESULT else MOST_SPOKEN if counts_the_rest else len(data)
    owed = [cell for row in data[:given] for cell in row]
    news = [cell for cell in owed if not (isinstance(cell, str) and asked.mentions(cell))]
    return bool(wording.tokens) and all(map(wording.says, news or owed))


def _makes_no_tie(wording: _Wording, data: Sequence[Row]) -> bool:
    """Two amounts that differ are not both said as "1,2 milhão"."""
    for column in zip(*data[:SHORT_RESULT], strict=True):
        amounts = {round(number, 2) for number in map(_number, column) if number is not None}
        said = [frozenset(f.value for f in wording.figures if f.stands_for(amount)) for amount in amounts]
        times = Counter(figure.value for figure in wording.figures)
        if any(len(values) == 1 and said.count(values) > 1 and times[min(values)] > 1 for values in said):
            return False
    return True


def _keeps_rows_apart(wording: _Wording, data: Sequence[Row], asked: set[Decimal]) -> bool:
    """Each figure sits by the name of its own row: all of them after it, or all of them before it."""
    named = sorted(
        (position, index)
        for index, row in enumerate(data)
        for position in wording.mentions(next((cell for cell in row if isinstance(cell, str)), ""))
    )
    if len(data) < 2 or not named:
        return True
    after = before = True
    for figure in wording.figures:
        owners = {index for index, row in enumerate(data) if _holds(row, figure)}
        if owners and figure.value not in {*asked, len(data)}:
            after &= _nearest_is_among([each for each in named[::-1] if each[0] <= figure.position], owners)
            before &= _nearest_is_among([entry for entry in named if entry[0] >= figure.position], owners)
    return after or before


def _nearest_is_among(mentions: Sequence[tuple[int, int]], owners: set[int]) -> bool:
    return any(position == mentions[0][0] and row in owners for position, row in mentions)


def _holds(row: Row, figure: Figure) -> bool:
    return any(number is not None and figure.stands_for(number) for number in map(_number, row))


def _is_known_code(code: str, source: Sequence[Token]) -> bool:
    """As written there; or a date written shorter, or an hour written another way."""
    codes = codes_in(source)
    if re.fullmatch(r"\d\d?(h\d*|hs|o)", code):
        return {*parts_of(code)} <= _numbers(source)
    parts = parts_of(code)
    dates = (parts_of(known) for known in codes if "/" in known and "/" in code)
    return code in codes or any(parts in (date, date[:2], date[1:]) for date in dates)


def _numbers(tokens: Sequence[Token]) -> set[Decimal]:
    parts = {part for code in codes_in(tokens) for part in parts_of(code)}
    return parts | {figure.value for figure in figures_in(tokens)}


def _number(cell: JsonValue) -> Decimal | None:
    return Decimal(str(cell)) if isinstance(cell, int | float) and not isinstance(cell, bool) else None


def _forms(value: str) -> Iterator[str]:
    yield value
    if date := _ISO_DATE.fullmatch(value):
        year, month, day = date.groups()
        for name in (name for name, number in _MONTHS.items() if number == int(month)):
            yield from (f"{int(day)} de {name}", f"{name} {int(day)}") if day else (name,)
        yield f"{day}/{month}/{year}" if day else f"{month}/{year}"
