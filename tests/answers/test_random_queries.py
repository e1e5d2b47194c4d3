"""Whatever the shape of a query, it gets an answer, and its interpretation keeps every filter."""

import random

import pytest

from tests.answers.support import Asker

# Each @ becomes a number that appears nowhere else, and each <name> one of that name's forms.
GRAMMAR = {
    "value": [
        "r.distancia_km", "r.valor", "r.valor * r.distancia_km", "COALESCE(r.valor, 0)", "ABS(<value>)",
        "CASE WHEN <test> THEN r.valor ELSE 0 END", "CASE r.id WHEN @ THEN 1 ELSE r.valor END",
        "IIF(<test>, 1, 0)", "MAX(r.valor, @)", "(SELECT <aggregate> FROM reservas r WHERE <test>)",
    ],
    "test": [
        "<value> > @", "@ <= <value>", "r.canal = '@'", "r.status IN ('@', '@')", "r.canal LIKE '%@%'",
        "r.canal GLOB '*@*'", "r.id NOT BETWEEN @ AND @", "r.cliente_id <> @", "r.canal IS NOT '@'",
        "NOT (<test>)", "(<test> OR <test>)", "(<test> AND <test>)", "(r.id, r.canal) = (@, '@')",
        "r.canal || r.status = '@'", "r.id % @", "r.id IN (@, r.cliente_id)", "r.id IN (<ids>)",
        "NOT EXISTS (SELECT 1 FROM itens i WHERE i.reserva_id = r.id AND i.quantidade = @)",
        "EXISTS (<query>)", "r.cliente_id NOT IN (SELECT id FROM clientes WHERE cidade = '@')",
    ],
    "aggregate": [
        "COUNT(*)", "SUM(<value>)", "AVG(<value>)", "COUNT(DISTINCT <value>)", "MIN(<value>)", "SUM(<test>)",
        "COUNT(*) FILTER (WHERE <test>)", "100.0 * SUM(<test>) / COUNT(*)", "100 * AVG(<test>)",
        "GROUP_CONCAT(r.canal) FILTER (WHERE <test>)", "TOTAL(<value>) - COUNT(<value>)",
    ],
    "source": [
        "reservas r", "reservas r", "reservas r JOIN clientes c ON c.id = r.cliente_id AND c.nome <> '@'",
        "clientes c LEFT JOIN reservas r ON c.id = r.cliente_id AND <test>",
        "reservas r LEFT JOIN lojas l ON l.id = r.origem_id AND l.nome = '@'",
        "(SELECT * FROM reservas r WHERE <test>) r", "reservas r JOIN lojas l ON <test>",
    ],
    "ids": [
        "SELECT r.id FROM <source> WHERE <test>",
        "SELECT r.id FROM <source> GROUP BY 1 HAVING <aggregate> < @",
        "SELECT r.id FROM <source> WHERE <test> UNION SELECT r.id FROM <source> WHERE <test>",
    ],
    "query": [
        "SELECT <aggregate> FROM <source> WHERE <test>", "SELECT r.* FROM <source> WHERE <test>", "<ids>",
        "<ids> ORDER BY 1 DESC LIMIT 2", "SELECT COUNT(*) FROM (<query>)", "SELECT * FROM (<query>)",
        "SELECT r.status, <aggregate> AS a FROM <source> GROUP BY 1 ORDER BY a DESC LIMIT 2",
        "SELECT DISTINCT r.canal, <value> FROM <source> WHERE NOT <test> ORDER BY <value> LIMIT 1",
        "WITH w AS (<ids>) SELECT <aggregate> FROM reservas r JOIN w ON w.id = r.id",
        "SELECT r.id, SUM(<value>) OVER (ORDER BY r.id) FROM <source> WHERE <test>",
        "SELECT COUNT(*) FROM <source> HAVING <aggregate> <> @",
    ],
}  # fmt: skip
DEEPEST = 5


def expand(name: str, draw: random.Random, depth: int = 0) -> str:
    forms = GRAMMAR[name]
    if depth > DEEPEST:
        forms = [form for form in forms if not any(f"<{other}>" in form for other in GRAMMAR)] or forms[:1]
    text = draw.choice(forms)
    for other in GRAMMAR:
        while f"<{other}>" in text:
            text = text.replace(f"<{other}>", expand(other, draw, depth + 2), 1)
    return text


@pytest.mark.parametrize("seed", range(60))
def test_no_filter_is_dropped(rentals: Asker, seed: int) -> None:
    draw = random.Random(seed)
    first, *pieces = expand("query", draw).split("@")
    marks = [str(701 + index) for index in range(len(pieces))]
    sql = first + "".join(mark + piece for mark, piece in zip(marks, pieces, strict=True))

    answer = rentals.answer(sql, max_rows=3, english=seed % 7 == 0, chart=draw.choice([None, "pie"]))

    assert [mark for mark in marks if mark not in answer.interpretation] == [], sql
    assert answer.content.endswith(".")
