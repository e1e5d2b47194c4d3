"""From a key or a token to the caller who holds it."""

from dataclasses import dataclass

from backend.access.claims import Claims, claim_at, roles_at
from backend.access.keys import digest_of, find_key, parse_keys
from backend.access.row_filters import RowFilters
from backend.access.settings import AccessSettings
from backend.access.throttle import Throttle
from backend.access.tokens import NOT_ACCEPTED, Tokens
from backend.caller import Caller, Role
from backend.core.errors import Unauthenticated

MAX_IDENTITY_CHARS = 255
REMEMBERED_CREDENTIALS = 10_000


@dataclass(frozen=True)
class Grant:
    caller: Caller
    expires_at: float | None = None  # in Unix time


class Credentials:
    """For the event loop alone."""

    def __init__(self, settings: AccessSettings, row_filters: RowFilters | None) -> None:
        self._settings = settings
        self._row_filters = row_filters
        self._keys = parse_keys(settings.api_keys.get_secret_value()) if settings.api_keys else []
        self._tokens = Tokens(settings) if settings.jwt_secret or settings.jwt_jwks_url else None
        self._failures = Throttle(settings.failed_sign_in_limit, "failed sign-ins")
        self._accepted: dict[bytes, None] = {}  # digests, the last used last

    async def check(self, credential: str, address: str) -> Grant:
        """Raises Unauthenticated, Forbidden, RateLimited or Unavailable.

        An address that keeps failing may try nothing new. What was accepted before is no guess, and goes on
        working, so that one bad client does not lock out the office that shares its address.
        """
        digest = digest_of(credential)
        if digest not in self._accepted:
            self._failures.check(address)
        try:
            grant = await self._grant(credential)
        except Unauthenticated:
            self._accepted.pop(digest, None)
            self._failures.count(address)
            raise
        self._remember(digest)
        return grant

    async def _grant(self, credential: str) -> Grant:
        if key := find_key(credential, self._keys):
            claims = self._row_filters.claims_of_key(key.name) if self._row_filters else {}
            return Grant(self._caller(f"key:{key.name}", key.role, claims))
        if self._tokens is None:
            raise Unauthenticated(NOT_ACCEPTED)
        claims = await self._tokens.claims_of(credential)
        role: Role = "ops" if self._settings.jwt_ops_role in self._roles(claims) else "user"
        return Grant(self._caller(f"jwt:{self._subject(claims)}", role, claims), float(claims["exp"]))

    def _caller(self, identity: str, role: Role, claims: Claims) -> Caller:
        if role == "ops" or self._row_filters is None:
            return Caller(identity, role)
        return Caller(identity, role, self._row_filters.scope_for(claims, self._roles(claims)))

    def _roles(self, claims: Claims) -> set[str]:
        return roles_at(claims, self._settings.jwt_role_claim)

    def _subject(self, claims: Claims) -> str:
        name = self._settings.jwt_identity_claim
        value = claim_at(claims, name)
        subject = str(value) if type(value) in (str, int) else ""
        if not (subject.strip() and subject.isprintable() and len(subject) <= MAX_IDENTITY_CHARS):
            raise Unauthenticated(f"The token has no `{name}` claim that can name a user.")
        return subject

    def _remember(self, digest: bytes) -> None:
        self._accepted[digest] = self._accepted.pop(digest, None)
        if len(self._accepted) > REMEMBERED_CREDENTIALS:
            del self._accepted[next(iter(self._accepted))]
