"""What is read out sign by sign: documents, telephones, plates, codes and addresses."""

import re

from backend.audio.synthesis.pronunciation.names import is_a_word, spelled_out
from backend.audio.synthesis.pronunciation.numerals import digit_by_digit, whole_number
from backend.audio.synthesis.words import WORDS

_SEPARATORS: dict[str, str] = WORDS["separators"]
_LONGEST_GROUP = 5  # digits that a listener can take down in one breath
_LONGEST_NUMBER = 4

_CPF = r"\d{3}\.\d{3}\.\d{3}-\d\d"
_CNPJ = r"[\dA-Z]{2}\.[\dA-Z]{3}\.[\dA-Z]{3}/[\dA-Z]{4}-\d\d"
_CEP = r"\d\d\.?\d{3}-\d{3}"
_TWO_YEARS = r"(?:19|20)\d\d-(?:19|20)\d\d"
_PHONE = rf"(?:\+55 ?)?(?:\(\d\d\) ?|(?<=\+55 )\d\d )?(?:9 ?)?(?!{_TWO_YEARS})\d{{4}}-\d{{4}}"
_TOLL_FREE = r"0[38]00[ -]?\d{3}[ -]?\d{4}"
_DOCUMENT = re.compile(rf"(?<![\w.,/-])(?:{_CPF}|{_CNPJ}|{_CEP}|{_TOLL_FREE}|{_PHONE})(?![.,/-]?\d|\w)")
_ADDRESS = re.compile(r"(?<![\w.+-])(?:https?://|(?=www\.)|(?=[\w.+-]+@\w))(?P<address>[\w.+@/-]*\w)/?")
_JOINED = re.compile(r"[^\W_]+(?:[-_/][^\W_]+)*")
_DIGITS = re.compile(r"\d+(?:[.,:/-]\d+)*")
_RUN = re.compile(r"\d+|[^\W\d_]+")
_RUN_OR_SIGN = re.compile(rf"{_RUN.pattern}|.")


def say_documents(text: str) -> str:
    return _DOCUMENT.sub(lambda found: ", ".join(map(_sign_by_sign, _RUN.findall(found[0]))), text)


def say_addresses(text: str) -> str:
    return _ADDRESS.sub(lambda found: _with_separators(found["address"]), text)


def say_codes(text: str) -> str:
    """Whatever mixes letters and digits."""
    return _JOINED.sub(lambda found: _code(found[0]), text)


def say_other_digits(text: str) -> str:
    """Those that are no quantity: 007, a key of ten digits, 1.2.3, an impossible date."""
    return _DIGITS.sub(lambda found: f" {_with_separators(found[0])} ", text)


def _code(code: str) -> str:
    runs = _RUN.findall(code)
    if len({run.isdecimal() for run in runs}) < 2:
        return code
    return ", ".join(_part_of_a_code(run) for run in runs)


def _part_of_a_code(run: str) -> str:
    if run.isdecimal():
        return whole_number(run) if len(run) <= 2 and run[0] != "0" else _sign_by_sign(run)
    return run.lower() if len(run) > 3 and is_a_word(run) else spelled_out(run)


def _with_separators(text: str) -> str:
    return " ".join(_SEPARATORS.get(part) or _plainly(part) for part in _RUN_OR_SIGN.findall(text))


def _plainly(run: str) -> str:
    if run.isdecimal():
        return whole_number(run) if len(run) <= _LONGEST_NUMBER and run[0] != "0" else _sign_by_sign(run)
    return spelled_out(run) if run.isalpha() and not is_a_word(run) and len(run) <= 3 else run


def _sign_by_sign(run: str) -> str:
    if not run.isdecimal():
        return spelled_out(run)
    groups = [run] if len(run) <= _LONGEST_GROUP else re.findall(r"\d{2,3}(?!\d$)|\d+", run)
    return ", ".join(map(digit_by_digit, groups))
