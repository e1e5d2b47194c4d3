import pytest

from backend.services.knowledge_service import KnowledgeService
from tests.store.fixtures import store, url

__all__ = ["store", "url"]


@pytest.fixture
def service(store):
    return KnowledgeService(store)
