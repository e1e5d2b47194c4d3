"""Reading what a token says about its holder."""

from collections.abc import Mapping
from typing import Any

Claims = Mapping[str, Any]


def claim_at(claims: object, path: str) -> Any:
    """None if it is absent. Dots go into objects, but a name may hold dots too, as a URL does.

    >>> claim_at({"https://example.com/app": {"client": 7}}, "https://example.com/app.client")
    7
    """
    if not isinstance(claims, Mapping):
        return None
    if path in claims:
        return claims[path]
    outer_names = (name for name in claims if path.startswith(f"{name}."))
    found = (claim_at(claims[name], path.removeprefix(f"{name}.")) for name in outer_names)
    return next((value for value in found if value is not None), None)


def roles_at(claims: Claims, path: str) -> set[str]:
    """One role or a list of them. OAuth's scopes alone come as one text, with spaces between."""
    value = claim_at(claims, path)
    if isinstance(value, str):
        return set(value.split()) if path in ("scope", "scp") else {value}
    return {role for role in value if isinstance(role, str)} if isinstance(value, list) else set()
