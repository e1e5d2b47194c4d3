from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context

from backend.caller import LOCAL_CALLER
from backend.core.cancellation import cancellable, current_cancellation
from backend.database.outcomes import QueryFailed
from tests.database.support import ask, rows
from tests.database.test_sources import ENDLESS

CANCELLED = QueryFailed("cancelled", "The query was cancelled.")


def test_a_running_query_is_stopped_and_the_next_one_runs(shop_site):
    database = shop_site.open(timeout_s=60)
    query = database.guard(ENDLESS, LOCAL_CALLER, 1)
    with ThreadPoolExecutor(1) as pool, cancellable():
        running = pool.submit(copy_context().run, database.run, query)
        while not wait([running], timeout=0.2).done:
            current_cancellation().cancel()
    assert running.result() == CANCELLED
    assert rows(database, "SELECT COUNT(*) FROM clientes") == [(4,)]


def test_a_caller_who_has_left_starts_no_query_but_the_shared_catalog_is_built(shop_site):
    database = shop_site.open()
    with cancellable():
        current_cancellation().cancel()
        assert ask(database, "SELECT COUNT(*) FROM clientes") == CANCELLED
    assert database.catalog(LOCAL_CALLER)["clientes"].row_count == 4
