"""Word's XML without its namespace, which differs between the usual and the strict formats."""

from lxml import etree
from lxml.etree import _Element as Element

__all__ = ["Element", "attribute", "name_of", "setting"]


def name_of(element: Element) -> str:
    return etree.QName(element).localname


def attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(f"{{{etree.QName(element).namespace}}}{name}", "")


def setting(element: Element | None, *path: str) -> str:
    """The value of a descendant, or nothing."""
    return (
        "" if element is None else attribute(element.find("/".join(f"{{*}}{step}" for step in path)), "val")
    )
