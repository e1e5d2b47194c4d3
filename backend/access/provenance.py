"""Where a request comes from: which machine, under which name, and on which web site's behalf."""

from collections.abc import Collection
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import SplitResult, urlsplit

from starlette.requests import HTTPConnection

from backend.access.peers import End, may_be_a_service

PROXY_HEADERS = frozenset({
    "cf-connecting-ip", "forwarded", "true-client-ip", "via", "x-forwarded-for", "x-forwarded-host",
    "x-forwarded-proto", "x-real-ip",
})  # fmt: skip
IN_PROCESS_CLIENT = "testclient"  # Starlette's; no socket has such an address


def address_of(connection: HTTPConnection) -> str:
    """What to count a stranger by. One IPv6 subscriber has a whole /64."""
    host = connection.client.host if connection.client else ""
    address = _ip(host)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return host


def is_local(connection: HTTPConnection) -> bool:
    """A proxy on this machine speaks for someone who may be anywhere."""
    if connection.client is None or not PROXY_HEADERS.isdisjoint(connection.headers.keys()):
        return False
    address = _ip(connection.client.host)
    if address is None:
        return connection.client.host == IN_PROCESS_CLIENT
    return address.is_loopback and not _is_a_silent_proxy(connection, (address, connection.client.port))


def _is_a_silent_proxy(connection: HTTPConnection, client: End) -> bool:
    """nginx adds no header unless told to. It runs under an account of its own, and long spoke HTTP/1.0."""
    if connection.scope.get("http_version") == "1.0":
        return True
    host, port = connection.scope.get("server") or ("", 0)
    server = _ip(host)
    return server is not None and may_be_a_service(client, (server, port))


def host_name(connection: HTTPConnection) -> str:
    return (_split(f"//{connection.headers.get('host', 'localhost')}").hostname or "").rstrip(".")


def names_this_machine(connection: HTTPConnection) -> bool:
    name = host_name(connection)
    if address := _ip(name):
        return address.is_loopback or address.is_unspecified
    listening_as = (connection.scope.get("server") or [None])[0]  # a name only when called in process
    return name in ("localhost", listening_as) or name.endswith(".localhost")


def is_beyond_public_dns(name: str) -> bool:
    """True for a name that no web site can own, and so cannot point at this server."""
    return bool(name) and ("." not in name or _ip(name) is not None)


def is_from_another_site(connection: HTTPConnection, trusted_origins: Collection[str]) -> bool:
    """Pages cannot forge these headers, and programs other than browsers do not send them."""
    headers = connection.headers
    origin = headers.get("origin")
    if (origin or _origin_of(headers.get("referer", ""))) in trusted_origins:
        return False
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # WebSockets, and pages served over plain HTTP, may send Origin alone.
    own_hosts = (headers.get("host"), headers.get("x-forwarded-host"))
    return origin is not None and _split(origin).netloc not in filter(None, own_hosts)


def is_a_followed_link(connection: HTTPConnection) -> bool:
    return connection.scope.get("method") == "GET" and connection.headers.get("sec-fetch-dest") == "document"


def is_encrypted(connection: HTTPConnection) -> bool:
    """As the browser sees it, which may be through a proxy that ends TLS."""
    headers = connection.headers
    schemes = (connection.scope["scheme"], headers.get("x-forwarded-proto", ""), headers.get("origin", ""))
    return any(scheme.startswith("https") for scheme in schemes)


def _origin_of(url: str) -> str:
    parts = _split(url)
    return f"{parts.scheme}://{parts.netloc}"


def _split(url: str) -> SplitResult:
    try:
        return urlsplit(url)
    except ValueError:
        return urlsplit("")


@lru_cache(maxsize=1024)
def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
