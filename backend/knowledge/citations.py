"""The words with which a question says where to look: "segundo o manual", "o que diz o estatuto?"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from backend.knowledge.terms import content_words, stem, terms, words

_KINDS = frozenset(
    terms(
        "documento documentação arquivo pdf texto manual guia cartilha apostila faq política norma regra "
        "regulamento regimento estatuto procedimento contrato termo acordo convenção edital circular "
        "comunicado ata lei document handbook policy contract"
    )
)
# "No manual" cites it, whereas "no contrato" and "no arquivo" may as well be about a record.
_PLACES = "manual|regulamento|regimento|estatuto|documentos?|documenta[cç][aã]o|cartilha|pol[ií]tica|normas?"
_ANY_OF_OURS = frozenset(terms("empresa casa interno atual vigente novo company"))

_ACCORDING_TO = r"(?:segundo|conforme|de acordo com|com base|according to)"
_THE = r"(?:n?[oa]s?(?: noss[oa]s?)?|noss[oa]s?|the|our)"
_SAYS = r"(?:diz(?:em)?|falam?|prev[eê]|estabelece|determina|informa|consta|est[aá] escrito)"
_ABOUT = r"(?: (?:sobre|a respeito d\w+|quanto a\w*))?"
_STOP = rf"(?:qua[lin]\w*|quem|que|como|onde|sobre|é|{_SAYS})\b"
# A title in quotes; a few words up to a pause; or else a noun and what it is of.
_NAME = (
    r"(?:documento [“\"](?P<title>.{1,200})[”\"]"
    rf"|(?P<name>\w+(?: (?!{_STOP})[\w-]+){{0,5}}(?=\s*(?:[,:?.!]|$)| {_STOP})|\w+(?: d[eao]s? \w+){{0,2}}))"
)
_FRAMES = [
    re.compile(frame, re.IGNORECASE)
    for frame in (
        rf"\b{_ACCORDING_TO} {_THE} {_NAME}",
        rf"\bo que {_SAYS} {_THE} {_NAME}{_ABOUT}",
        rf"\bo que (?:[eé] que )?{_THE} {_NAME} {_SAYS}{_ABOUT}",
        rf"(?:^(?:e )?(?:n|pel)[oa]s? |\bn[oa]s? (?=[^,?]{{1,30}}\??$))(?=(?:{_PLACES})\b){_NAME}",
    )
]
_THE_DATABASE = re.compile(
    rf"(?:, )?\b(?:{_ACCORDING_TO} {_THE} (?:banco de dados|base de dados|database"
    r"|(?:banco|sistema|dados|registros|cadastro|data)(?=\s*(?:[,?.]|$)))"
    r"|n[oa] (?:banco|base) de dados)\b[,:]?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Citation:
    name: str  # "manual de viagens"
    rest: str  # the question without it
    is_a_title: bool = False  # it was given in quotes

    @property
    def head(self) -> str:
        return "".join(words(self.name)[:1])

    @property
    def is_of_a_document(self) -> bool:
        return self.is_a_title or stem(self.head) in _KINDS

    @property
    def qualifiers(self) -> list[str]:
        """The words that tell this document from others of its kind."""
        return [word for word in content_words(self.name) if stem(word) not in _KINDS | _ANY_OF_OURS]


def citations_in(question: str) -> Iterator[Citation]:
    """Whatever is worded as one, though "segundo o gerente" names no document."""
    text = " ".join(question.split())
    for frame in _FRAMES:
        if match := frame.search(text):
            rest = f"{text[: match.start()]} {text[match.end() :]}".strip(" ,:")
            yield Citation(match["title"] or match["name"], rest, is_a_title=bool(match["title"]))


def without_the_database(question: str) -> str | None:
    """What is left of a question that cites the database. None for any other."""
    rest, cited = _THE_DATABASE.subn("", question)
    return rest.strip() if cited else None
