"""A logistics company to ask about when no database is configured."""

from pathlib import Path

from backend.demo.database import DemoAlreadyLoaded, demo_url, ensure_demo, load_demo

DEMO_GLOSSARY = Path(__file__).with_name("glossary.yaml")
DEMO_DOCUMENTS = Path(__file__).with_name("documents")

__all__ = ["DEMO_DOCUMENTS", "DEMO_GLOSSARY", "DemoAlreadyLoaded", "demo_url", "ensure_demo", "load_demo"]
