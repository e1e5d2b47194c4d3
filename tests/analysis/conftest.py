import pytest

from tests.analysis.firm import GLOSSARY, load
from tests.serving import model, serve, shop_url

__all__ = ["model", "serve", "shop_url"]


@pytest.fixture
def firm(serve, shop_url, tmp_path):
    """Serves the firm, after some changes to its rows."""

    def start(*changes, glossary=GLOSSARY, **settings):
        load(shop_url, *changes)
        (tmp_path / "glossary.yaml").write_text(glossary, encoding="utf-8")
        prosa = serve(glossary_path=tmp_path / "glossary.yaml" if glossary else None, **settings)
        prosa.health_when("database", "ok")
        return prosa

    return start
