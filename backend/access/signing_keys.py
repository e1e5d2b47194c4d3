"""The public keys of an identity provider, which may rotate them or go down."""

import asyncio
import logging
import math
import time

from jwt import PyJWK, PyJWKClient

from backend.core.errors import Unavailable

logger = logging.getLogger(__name__)

PUBLIC_KEY_ALGORITHMS = (
    "RS256",
    "RS384",
    "RS512",
    "PS256",
    "PS384",
    "PS512",
    "ES256",
    "ES384",
    "ES512",
    "EdDSA",
)
FETCH_TIMEOUT_S = 5
FETCH_INTERVAL_S = 1.0  # Anyone can send a key id that is unknown.
FRESH_FOR_S = 300
USABLE_FOR_S = 3600


class SigningKeys:
    """However many requests wait, one thread fetches. A key that is known makes no one wait."""

    def __init__(self, url: str) -> None:
        self._client = PyJWKClient(url, cache_jwk_set=False, timeout=FETCH_TIMEOUT_S)
        self._keys: list[PyJWK] = []
        self._fetched_at = self._tried_at = -math.inf
        self._fetching: asyncio.Task[bool] | None = None

    async def find(self, key_id: str | None) -> PyJWK | None:
        """Raises Unavailable when it takes the provider to tell, and the provider is down."""
        age_s = time.monotonic() - self._fetched_at
        if age_s < USABLE_FOR_S and (key := self._known(key_id)):
            if age_s > FRESH_FOR_S:
                self._refresh()
            return key
        if not await asyncio.shield(self._refresh()):
            raise Unavailable("The identity provider's keys could not be read.", code="jwks_unavailable")
        return self._known(key_id)

    def _known(self, key_id: str | None) -> PyJWK | None:
        if key_id is None and len(self._keys) == 1:
            return self._keys[0]
        return next((key for key in self._keys if key.key_id == key_id), None)

    def _refresh(self) -> asyncio.Task[bool]:
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())
        return self._fetching

    async def _fetch(self) -> bool:
        await asyncio.sleep(max(0, self._tried_at + FETCH_INTERVAL_S - time.monotonic()))
        try:
            published = await asyncio.to_thread(self._client.get_jwk_set)
        except Exception as error:  # PyJWT wraps only some of the ways in which a reply can be bad.
            logger.warning("JWT_JWKS_URL gave no keys: %s", error)
            return False
        finally:
            self._tried_at = time.monotonic()
        self._keys = [key for key in published.keys if _signs(key)]
        self._fetched_at = self._tried_at
        return True


def _signs(key: PyJWK) -> bool:
    return key.public_key_use in ("sig", None) and key.algorithm_name in PUBLIC_KEY_ALGORITHMS
