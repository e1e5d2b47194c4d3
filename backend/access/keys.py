"""API keys: how one is made, written in API_KEYS, and recognised."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast, get_args

from backend.caller import Role

MIN_KEY_CHARS = 16
KEY_NAME = re.compile(r"[\w.@-]{1,64}", re.ASCII)
_DIGEST_MARK = "sha256-"
_DIGEST = re.compile(f"{_DIGEST_MARK}([0-9a-f]{{64}})")
_PLAIN_KEY = re.compile(f"[!-~]{{{MIN_KEY_CHARS},}}")


@dataclass(frozen=True)
class ApiKey:
    name: str
    role: Role
    digest: bytes = field(repr=False)


def new_key() -> str:
    return f"prosa_{secrets.token_urlsafe(32)}"


def digest_of(credential: str) -> bytes:
    """A fast hash will do: a key is random, unlike a password."""
    return hashlib.sha256(credential.encode(errors="replace")).digest()


def entry_for(name: str, role: Role, key: str) -> str:
    """The key's place in API_KEYS. It cannot be used to call."""
    return f"{name}:{role}:{_DIGEST_MARK}{digest_of(key).hex()}"


def parse_keys(setting: str) -> list[ApiKey]:
    """Raises ValueError, whose message quotes nothing: any part of a bad entry may be the key."""
    entries = setting.replace(",", " ").split()
    keys = [_parse_entry(entry, position) for position, entry in enumerate(entries, start=1)]
    if not keys:
        raise ValueError("it holds no key; `prosa key` makes one")
    if len({key.digest for key in keys}) < len(keys):
        raise ValueError("two entries have the same key")
    if len({(key.name, key.role) for key in keys}) > len({key.name for key in keys}):
        raise ValueError("two entries have the same name and different roles")
    return keys


def find_key(credential: str, keys: Sequence[ApiKey]) -> ApiKey | None:
    """Takes as long whichever key it is, or is close to."""
    digest = digest_of(credential)
    found = [key for key in keys if hmac.compare_digest(key.digest, digest)]
    return found[0] if found else None


def _parse_entry(entry: str, position: int) -> ApiKey:
    name, role, key, *_ = (*entry.split(":", 2), "", "")
    if not KEY_NAME.fullmatch(name) or role not in get_args(Role):
        raise ValueError(f"entry {position} is not NAME:user:KEY or NAME:ops:KEY; `prosa key` makes one")
    if hashed := _DIGEST.fullmatch(key):
        return ApiKey(name, cast(Role, role), bytes.fromhex(hashed[1]))
    if key.startswith(_DIGEST_MARK):
        raise ValueError(f"the hash in entry {position} is not 64 hexadecimal digits")
    if not _PLAIN_KEY.fullmatch(key):
        raise ValueError(f"the key in entry {position} needs at least {MIN_KEY_CHARS} ASCII characters")
    return ApiKey(name, cast(Role, role), digest_of(key))
