"""JWT bearer tokens."""

import time

import jwt

from backend.access.claims import Claims
from backend.access.settings import AccessSettings
from backend.access.signing_keys import SigningKeys
from backend.core.errors import Unauthenticated

SECRET_ALGORITHMS = ["HS256", "HS384", "HS512"]
CLOCK_SKEW_S = 60  # for a token from a clock that is ahead; expiry gets none
NOT_ACCEPTED = "The key or token is not valid."
# PyJWT checks the signature first, so only the holder of a real token is told these.
_REASONS: dict[type[Exception], str] = {
    jwt.ImmatureSignatureError: "The token is not valid yet.",
    jwt.InvalidAudienceError: "The token's audience is not JWT_AUDIENCE.",
    jwt.InvalidIssuerError: "The token's issuer is not JWT_ISSUER.",
}


class Tokens:
    def __init__(self, settings: AccessSettings) -> None:
        self._settings = settings
        self._published = SigningKeys(settings.jwt_jwks_url) if settings.jwt_jwks_url else None

    async def claims_of(self, token: str) -> Claims:
        """Raises Unauthenticated, or Unavailable without the provider's keys."""
        try:
            claims = await self._decoded(token)
            is_expired = float(claims["exp"]) <= time.time()
        except jwt.ExpiredSignatureError:
            is_expired = True
        except jwt.MissingRequiredClaimError as error:
            raise Unauthenticated(f"The token has no `{error.claim}` claim.") from error
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise Unauthenticated(_REASONS.get(type(error), NOT_ACCEPTED)) from error
        if is_expired:
            raise Unauthenticated("The token has expired.")
        return claims

    async def _decoded(self, token: str) -> Claims:
        key, algorithms = await self._key_for(token)
        return jwt.decode(
            token,
            key,
            algorithms,
            issuer=self._settings.jwt_issuer,
            audience=self._settings.jwt_audience,
            leeway=CLOCK_SKEW_S,
            options={"require": ["exp", "iss", "aud"], "verify_sub": False},  # Some issuers number users.
        )

    async def _key_for(self, token: str) -> tuple[jwt.PyJWK | str, list[str]]:
        """The key decides the algorithm; the token never does."""
        if secret := self._settings.jwt_secret:
            return secret.get_secret_value(), SECRET_ALGORITHMS
        key_id = jwt.get_unverified_header(token).get("kid")
        if self._published and (key := await self._published.find(key_id)):
            return key, [key.algorithm_name]
        raise Unauthenticated(NOT_ACCEPTED)
