import pytest

from tests.serving import model, serve, shop_url
from tests.teaching.support import Analyst

__all__ = ["model", "serve", "shop_url"]


@pytest.fixture
def analyst(serve):
    return Analyst(serve())
