"""Compiling and lifting undo each other."""

import json
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.evaluation.judge import same_rows
from backend.language.pt.periods import Period
from backend.query import model as q
from backend.query.compile import compiled
from backend.query.joins import joined, settled
from backend.query.lift import lift_sql
from backend.query.parts import selecting
from backend.query.words.question import as_question
from tests.query.test_check import CASES
from tests.understanding.support import ASKS, NAMES, load

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
texts = st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1, max_size=8)
days = st.dates(date(2020, 1, 1), date(2030, 1, 1))


@st.composite
def queries(draw, schema):
    """Over the wholesaler's orders, their clients and their lines."""
    orders, clients, lines = (schema.catalog[name].column for name in ("pedidos", "clientes", "itens_pedido"))
    labels = st.sampled_from([orders("status"), orders("forma_pagamento"), clients("nome")])
    amounts = st.sampled_from([orders("valor_total"), orders("valor_frete"), orders("peso_kg")])
    operators, numbers = (
        st.sampled_from(["<", "<=", ">", ">="]),
        st.integers(1, 9_999) | st.just(Decimal("2.5")),
    )
    periods = st.builds(lambda day, length: Period(day, day + timedelta(length)), days, st.integers(1, 900))
    matches = st.builds(
        q.Match, labels, st.lists(texts, min_size=1, max_size=3, unique=True).map(tuple), st.booleans()
    )
    bounds = st.builds(q.Compare, amounts, operators, st.builds(q.Lit, numbers))
    many = q.Query("itens_pedido", filters=(q.Compare(lines("quantidade"), ">", q.Lit(3)),))
    kinds = (
        matches,
        bounds,
        st.builds(q.InPeriod, st.just(orders("data_pedido")), periods),
        st.builds(q.Filled, st.just(orders("data_entrega")), st.booleans()),
        st.builds(q.Has, st.just(many), st.just("pedidos"), st.booleans(), st.integers(1, 3)),
        st.builds(q.AnyOf, st.tuples(matches, bounds)),
    )
    filters = tuple(draw(kind) for kind in kinds if draw(st.booleans()))
    counts = st.just(q.Count("pedidos"))
    totals = counts | st.builds(q.Agg, st.sampled_from(["sum", "avg", "min", "max"]), amounts)
    figures = (
        totals
        | st.builds(q.Share, counts, st.tuples(bounds))
        | st.builds(q.Arith, st.sampled_from("+-*"), totals, totals)
    )
    buckets = st.builds(q.Bucket, st.just(orders("data_pedido")), st.sampled_from(["day", "month", "year"]))
    fields, measures = (
        draw(st.lists(labels | buckets, max_size=2, unique=True)),
        draw(st.lists(figures, max_size=2, unique=True)),
    )
    order = (q.Order((measures or fields)[0], draw(st.booleans())),) if fields and draw(st.booleans()) else ()
    limit = draw(st.none() | st.integers(1, 20))
    query = selecting(
        fields or ([] if measures else [orders("id")]),
        measures,
        source="pedidos",
        filters=filters,
        order=order,
        limit=limit,
    )
    return settled(joined(query, schema), schema)


@pytest.mark.parametrize("engine", ["companies", "postgres_companies"])
def test_compiling_then_lifting_gives_the_same_query(request, engine):
    firm = request.getfixturevalue(engine)["wholesale"]
    schema, codec = firm.interpreter.schema, firm.interpreter.codec

    @seeded
    @given(queries(schema))
    def holds(query):
        sql = compiled(query, schema)
        assert lift_sql(sql, schema) == query, sql
        assert codec.decoded(json.loads(json.dumps(codec.encoded(query)))) == query
        assert firm.guard(sql) and as_question(query, schema).endswith("?")

    holds()


def reference_queries(database):
    """Every query that the case files hold, which were written as people and models write them."""
    outcomes = [
        outcome for name in ("planner", "speech") for outcome in load(name).get(database, {}).values()
    ]
    outcomes += (
        outcome for turns in load("dialogues").get(database, {}).values() for outcome in turns.values()
    )
    outcomes += (sql for written in CASES[database].values() for sql in written)
    return {sql for outcome in outcomes if " FROM " in (sql := outcome.removeprefix(ASKS))}


@pytest.mark.parametrize("database", NAMES)
def test_lifting_then_compiling_gives_the_same_rows(companies, database):
    firm, written = companies[database], reference_queries(database)
    schema = firm.interpreter.schema
    assert len(written) > 10
    for sql in written:
        query = lift_sql(sql, schema)
        assert query.shown, f"stayed opaque: {sql}"
        before, after = (firm.reference.execute(each).fetchall() for each in (sql, compiled(query, schema)))
        assert same_rows(after, before), sql


def test_what_cannot_be_lifted_still_runs(companies):
    firm = companies["clinic"]
    sql = "SELECT SUM(valor) OVER w FROM consultas WINDOW w AS (ORDER BY id) LIMIT 3"
    query = lift_sql(sql, firm.interpreter.schema)
    rows = firm.reference.execute(compiled(query, firm.interpreter.schema)).fetchall()
    assert not query.shown and rows == firm.reference.execute(sql).fetchall()
