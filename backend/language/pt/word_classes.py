"""Small closed classes of Portuguese words that the rules test for, as folded tokens."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Articles and prepositions.
PLURAL_ARTICLES = _words("os as")
ARTICLES = _words("o a") | PLURAL_ARTICLES
INDEFINITE_ARTICLES = _words("um uma")
ARTICLES_AND_POSSESSIVES = ARTICLES | _words("seu sua seus suas")
OF = _words("de do da dos das")
IN_EXCHANGE_FOR = _words("pelo pela pelos pelas")
LINKING = OF | _words("e a o as em no na of the")  # without "os", which is also an acronym
LINKING_IN_A_NAME = LINKING - _words("e em no na")
LINKING_IN_A_COLUMN = LINKING | _words("que foi foram")  # "o dia em que foi enviado"

# Words that ask, or that widen what is asked.
INTERROGATIVES = _words("quantos quanto qual quais quem quando como how what which who")
UNIVERSALS = _words("so somente apenas todos todas sempre")
MAY_EXCLUDE = UNIVERSALS - _words("todos todas") | _words(
    "outros outras demais resto restante restantes alem ex"
)
NONE_OF = _words("nenhum nenhuma")
DEGREES = _words("mais menos")
THERE_ARE = _words("temos existem ha")
TOTALS = _words("total totais")
ALSO_ENGLISH = _words("a do me no as")

# Forms of "ser". A token spells "é" as "ser".
PLURAL_COPULAS = _words("sao foram")
COPULAS = PLURAL_COPULAS | _words("ser foi era")

# What tells the part that the next word plays.
BEFORE_A_NOUN = _words("a o da de na uma um")
BEFORE_A_PARTICIPLE = DEGREES | _words("foi foram")
BEFORE_THE_FIRM = _words("a o na no da do nossa nosso pela pelo")
BEFORE_A_RELATED_PERSON = _words("de para por com")  # "para quem foi a fatura"
BEFORE_A_YEAR = _words("em no")
BEFORE_A_UNIT = _words("quantos mais de em dos das os as")
BEFORE_A_ROW_NUMBER = _words("o a do da no na")
BEFORE_A_RANKING_SIZE = PLURAL_ARTICLES | _words("dos das top")
BEFORE_AN_OWNER = _words("do da de em")
BEFORE_A_SCOPE = _words("do da dos das nos nas")  # "o maior dos pedidos"
BEFORE_A_LISTED_NOUN = _words("cada de quais")
BEFORE_A_SHOWN_COLUMN = _words("e com")
BEFORE_A_SHOWN_TABLE = _words("e nome qual")
BEFORE_A_CHOSEN_DATE = _words("pela pelo considerando usando usa use base")
ROW_NUMBER_LABELS = _words("numero codigo id")

# What may stand between two words without parting them.
BETWEEN_COUNT_AND_NOUN = OF | _words("nossos nossas total diferentes distintos")
BETWEEN_COLUMN_AND_NUMBER = _words("de ser foi esta")
BETWEEN_NUMBER_AND_COLUMN = _words("de em no")
BETWEEN_TABLE_AND_MEASURE = _words("em por")

# Nouns that end as participles do.
PARTICIPLE_NOUNS = _words("entrada saida estado")
