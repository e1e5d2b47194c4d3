from pathlib import Path

import pypdfium2
import pytest

from backend.services.knowledge_service import KnowledgeService
from tests.serving import demo_dir, model, serve, serve_demo, shop_url
from tests.store.fixtures import store, url

__all__ = ["demo_dir", "model", "serve", "serve_demo", "shop_url", "store", "url"]


@pytest.fixture
def service(store):
    return KnowledgeService(store)


@pytest.fixture
def partly_scanned_pdf(tmp_path):
    document, files = pypdfium2.PdfDocument.new(), Path(__file__).with_name("files")
    for name in ("trocas.pdf", "digitalizado.pdf", "trocas.pdf"):
        document.import_pages(pypdfium2.PdfDocument(files / name), [0])
    document.save(tmp_path / "misto.pdf")
    return tmp_path / "misto.pdf"
