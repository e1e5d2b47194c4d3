"""What a small model's picks come to."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.evaluation.judge import same_rows
from tests.understanding.seeds import TODAY
from tests.understanding.support import cases


def menu_of(company, question):
    """As for a question in another language, which gets a menu whatever the planner made of it."""
    reading = company.interpreter.read(question, today=TODAY, memory={})
    return company.interpreter.menu(replace(reading, english=True))


def assert_picks_come_to(company, question, case):
    menu = menu_of(company, question)
    if case == "no menu":
        assert menu is None
        return
    picks, expected = case
    sql = company.interpreter.picked_sql(menu, picks)
    if expected == "refused":
        assert sql is None
    else:
        rows = company.database.run(company.guard(sql)).rows
        assert same_rows(rows, company.reference.execute(expected).fetchall()), sql


@pytest.mark.parametrize(("database", "question", "case"), cases("menu"))
def test_picks(companies, database, question, case):
    assert_picks_come_to(companies[database], question, case)


@pytest.mark.parametrize(("database", "question", "case"), cases("menu"))
def test_picks_on_postgres(postgres_companies, database, question, case):
    assert_picks_come_to(postgres_companies[database], question, case)


def test_what_the_planner_turned_down_gets_no_narrow_menu(companies):
    interpreter = companies["clinic"].interpreter
    planned, unplanned = (
        interpreter.read(question, today=TODAY, memory={})
        for question in ("Quantos pacientes ativos?", "Quantos pacientes canhotos?")
    )
    assert interpreter.menu(planned).is_narrow and interpreter.menu(unplanned) is None


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(noise=st.text(max_size=20), place=st.integers(0, 60))
def test_no_text_of_the_models_own_reaches_the_query(companies, noise, place):
    company, picks = companies["clinic"], "SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'"
    menu = menu_of(company, "Quantas consultas canceladas?")
    meant = company.interpreter.picked_sql(menu, picks)
    assert meant and company.interpreter.picked_sql(menu, picks[:place] + noise + picks[place:]) in (
        meant,
        None,
    )
