"""A glossary that changes while Prosa runs: the file, and what is taught over it."""

import pytest

from backend.caller import LOCAL_CALLER
from backend.core.errors import BadConfiguration
from backend.database.catalog import surveyor
from backend.database.glossary import Glossary, parse_glossary
from backend.database.glossary.merging import merged
from backend.database.guard import SqlRejected
from tests.database.support import HIDING, only_sqlite, rows

REVENUE = "metrics: {receita: {sql: SUM(pedidos.valor)}}"


class Teacher:
    def __init__(self, text=""):
        self.teach(text)

    def teach(self, text):
        self.glossary = parse_glossary(text)

    def __call__(self):
        return self.glossary


def metrics_of(database):
    return [metric.name for metric in database.catalog(LOCAL_CALLER).metrics]


def test_what_is_taught_lies_over_the_file_and_never_lifts_hidden():
    file = """
        tables:
          Pedidos:
            synonyms: venda
            date: emissao
            columns: {margem: {hidden: true}, s: {values: {A: a, B: b}}}
          salarios: {hidden: true}
        metrics: {Receita: {sql: old, where: old}}
        fiscal_year_start: 4
    """
    taught = """
        tables:
          pedidos: {synonyms: compra, columns: {MARGEM: {hidden: false}, s: {values: {B: c}, hidden: true}}}
          salarios: {hidden: false}
        metrics: {receita: {sql: new}}
    """
    both = """
        tables:
          Pedidos:
            synonyms: [venda, compra]
            date: emissao
            columns: {margem: {hidden: true}, s: {values: {A: a, B: c}, hidden: true}}
          salarios: {hidden: true}
        metrics: {Receita: {sql: new}}
        fiscal_year_start: 4
    """
    assert (
        merged(parse_glossary(file), parse_glossary(taught)).model_dump() == parse_glossary(both).model_dump()
    )


def test_a_changed_file_is_in_force_for_the_next_question(shop_site):
    database = shop_site.open()
    assert rows(database, "SELECT quantia FROM salarios") == [(31337,)]
    shop_site.glossary_path.write_text(f"{HIDING}\n{REVENUE}")
    with pytest.raises(SqlRejected):
        rows(database, "SELECT quantia FROM salarios")
    assert metrics_of(database) == ["receita"]
    database.refresh()
    assert database.catalog(LOCAL_CALLER).table("salarios") is None


@only_sqlite
def test_only_a_table_that_is_declared_anew_is_read_again(shop_site, monkeypatch):
    teacher, read, profile = Teacher("tables: {numeros: {synonyms: n}}"), [], surveyor.profile_table
    database = shop_site.open(taught=teacher)
    before = database.catalog(LOCAL_CALLER)
    monkeypatch.setattr(surveyor, "profile_table", lambda *args: read.append(args[1].name) or profile(*args))
    teacher.teach(
        "tables: {numeros: {synonyms: n}, pedidos: {synonyms: venda},"
        " clientes: {columns: {limite: {format: cents}}}}"
    )
    after = database.catalog(LOCAL_CALLER)
    assert read == ["clientes"]
    assert (after["pedidos"].synonyms, after["clientes"].column("limite").format) == (("venda",), "cents")
    assert after["numeros"] is before["numeros"]
    assert database.catalog(LOCAL_CALLER) is after


@only_sqlite
@pytest.mark.parametrize(
    ("broken", "told"),
    [
        ("tables: [", "not valid YAML"),
        ("tables: {salario: {hidden: true}}", "names the table salario"),
        ("metrics: {x: {sql: SUM(pedidos.nada)}}", "names the column nada"),
        ("", "is empty"),
        (None, "cannot be read"),
    ],
)
def test_a_broken_file_leaves_the_last_good_one_in_force(shop_site, broken, told):
    teacher = Teacher()
    database, path = shop_site.open(HIDING, taught=teacher), shop_site.glossary_path
    good = database.catalog(LOCAL_CALLER)
    path.unlink() if broken is None else path.write_text(broken)
    assert told in database.health().detail
    assert database.catalog(LOCAL_CALLER) is good
    teacher.teach(REVENUE)
    assert metrics_of(database) == ["receita"]
    assert database.catalog(LOCAL_CALLER).table("salarios") is None
    path.write_text("tables: {}")
    assert database.health().detail is None
    assert database.catalog(LOCAL_CALLER).table("salarios")


@only_sqlite
def test_a_taught_entry_that_no_longer_fits_does_not_stop_the_start(shop_site):
    database = shop_site.open(REVENUE, taught=Teacher("metrics: {x: {sql: SUM(pedidos.nada)}}"))
    assert metrics_of(database) == ["receita"]
    assert "names the column nada" in database.health().detail
    assert list(database.glossary.metrics) == ["receita", "x"]


def test_a_trial_changes_nothing_and_is_strict(shop_site):
    database = shop_site.open(HIDING)
    trial = database.trial_catalog(parse_glossary(REVENUE))
    assert ([metric.name for metric in trial.metrics], metrics_of(database)) == (["receita"], [])
    assert database.trial_catalog(Glossary()).table("salarios") is None
    with pytest.raises(BadConfiguration, match="names the column nada"):
        database.trial_catalog(parse_glossary("filters: {x: {sql: pedidos.nada = 1}}"))
