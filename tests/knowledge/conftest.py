from tests.store.fixtures import store, url

__all__ = ["store", "url"]
