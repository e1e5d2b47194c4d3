"""What each liberty taken with a question costs. The cheapest reading wins; a negative cost is a bonus."""

from backend.understanding.reasons import Guess

# Reading a spoken word as a stored one.
SAME_WORD = 0.0
SYNONYM = 0.1
SAME_ROOT = 0.12  # a verb for its noun
SHORTENED = 0.3  # the stored word is only its start
STANDS_FOR = 0.35  # a neighbouring concept
UNKNOWN = 3.0  # nothing at all

# Grammar.
EACH_FURTHER_WORD = -0.06  # a phrase beats its words taken one by one
EACH_WORD_OF_A_PERIOD = -0.1
COUNT_IN_THE_SINGULAR = -0.1  # "quanto" for "quantos"
OPENING_NO = -0.05
FILLER = 0.02
BARE_NUMBER = 0.1
ASKED_UNIT = 0.1  # "em quilos"
FIRM = 0.38  # the firm speaking of itself
LIGHT_WORD = 0.4  # filler, unless the database has something by that name
YEAR_AS_NUMBER = 0.4
LINK = 0.42
ASIDE = 0.7

# Leaving a word of a name unsaid, by how much that word tells.
UNSAID_IMPLIED = 0.01  # the table's own name, a unit or a digit
UNSAID_GENERIC = 0.04
UNSAID_MODIFIER = 0.08
UNSAID_SPECIFIC = 0.2
UNSAID_HEAD = 0.4
UNSAID_IN_A_METRIC = 0.8
ONLY_GENERIC_SAID = 0.2

# What a name belongs to.
METRIC = -0.15  # the firm's own definition outranks any guess
GLOSSARY_PHRASE = -0.12  # said whole, it outranks its words taken apart
ROLE = 0.02  # a key's name, for the table that it points to
COMMENT = 0.1
FLAG_AS_STATUS = 0.4
ANYONE = 0.2  # "quem", for one kind of person

# Stored values.
INFLECTED = 0.03
ALIAS = 0.05  # another name for a place
NOT_THE_START = 0.15  # on top of PARTIAL
SURROGATE_KEY = 0.2
MISHEARD = 0.25  # plus the difference in sound
PARTIAL = 0.3
UNANNOUNCED_ROW = 0.3  # a row's number with no noun before it
OUTSIDE_THE_RANGE = 0.5
FREE_TEXT = 0.5

# Figures that a word implies.
EACH_WORD_OF_A_COLUMN = 0.02
PAYMENT_AS_AMOUNT = 0.05
COMPUTED_AMOUNT = 0.1  # quantity times price
DETAIL_TABLE = 0.1  # lines or instalments, for their header
SPENT_AS_INCOME = 0.1  # what a client spends, the firm earns
EACH_FURTHER_CHOICE = 0.15
IMPLIED_FIGURE = 0.2
QUALIFIED_AMOUNT = 0.3
LIST_PRICED_AMOUNT = 0.35  # the price comes from the product, and not from the line
UNNAMED_SALES = 0.4
WRONG_DIRECTION = 0.6  # money paid, for money earned
TOTAL_OF_A_REGISTER = 1.2

# How well the words of a reading go together.
TOLD_BY_A_VERB = -0.3
VALUE_AFTER_ITS_COLUMN = -0.2
POINTED_AT = -0.15
NEIGHBOURS_AGREE = -0.05
NEIGHBOURS_DISAGREE = 0.05
FURTHER_TABLE = 0.12

# What the planner has to assume. Other guesses lower the confidence, and do not rank the readings.
OF_A_GUESS = {
    Guess.OPERATOR: 0.1,
    Guess.CHILDREN: 0.1,
    Guess.BRIDGE: 0.1,
    Guess.UNNAMED_ROWS: 0.1,
    Guess.OTHER_ROWS: 0.1,
    Guess.IDLE_TABLE: 0.15,
    Guess.MEASURE: 0.2,
    Guess.HAPPENED: 0.25,
    Guess.NOUN: 0.3,
    Guess.UNIT: 0.3,
    Guess.SHARED_PARENT: 0.4,
    Guess.STRAY_WORD: 0.7,
}
UNNAMED_COLUMN = 0.15  # of a bound
UNNAMED_DATE = 0.3
REPEATED = -0.4  # two mentions that agree
REPLACES_A_FILTER = -0.25  # twice over, on the very same column
SPLIT_NAME = -0.2
EACH_JOIN = 0.03
ACROSS_COLUMNS = 0.25  # "ou" between two columns
EVENT_AS_GROUP = 0.4

# Up to what cost a sense is beyond doubt.
OUTRIGHT = 0.07
AS_STORED = 0.1
SURE = 0.2
LIKELY = 0.3

# How far behind the cheapest a rival may be.
TIE = 0.035  # for the user to be asked
SENSE_MARGIN = 0.3  # to stay a sense of its span
OFFER_MARGIN = 0.35  # to be planned and offered beside a plan
READING_MARGIN = 0.75  # to be planned
BEAM_MARGIN = 1.5  # to stay in the search, and for its plan to stand
