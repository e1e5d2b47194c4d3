"""Which account holds the other end of a connection within this machine. Only Linux tells."""

import os
import socket
import struct
import sys
from ipaddress import IPv4Address, IPv6Address

End = tuple[IPv4Address | IPv6Address, int]

SERVICES = (range(1, 1000), range(60_000, 65_536))  # system accounts; systemd's dynamic ones and nobody

# See sock_diag(7). It finds one socket at once, where /proc/net/tcp takes milliseconds to list them all.
NETLINK_SOCK_DIAG, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST = 4, 20, 1
ANY_STATE, NO_COOKIE = 0xFFFFFFFF, b"\xff" * 8
HEADER = struct.Struct("=IHH8x")
QUESTION = struct.Struct("=BB2xI")
ENDS = struct.Struct("!HH16s16s4x8s")
ANSWER = struct.Struct("=4xH10x64xII")  # the message's type; the socket's owner and inode


def may_be_a_service(client: End, server: End) -> bool:
    """True under an account such as www-data, and for a closed socket, which no longer has an owner."""
    if sys.platform != "linux":
        return False
    try:
        with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, NETLINK_SOCK_DIAG) as kernel:
            kernel.send(_request(client, server))
            kind, owner, inode = ANSWER.unpack_from(kernel.recv(4096, socket.MSG_DONTWAIT))
    except (OSError, struct.error):
        return False
    is_a_service = owner != os.geteuid() and any(owner in accounts for accounts in SERVICES)
    return kind == SOCK_DIAG_BY_FAMILY and (is_a_service or not inode)


def _request(client: End, server: End) -> bytes:
    family = socket.AF_INET if client[0].version == 4 else socket.AF_INET6
    body = QUESTION.pack(family, socket.IPPROTO_TCP, ANY_STATE)
    body += ENDS.pack(client[1], server[1], client[0].packed, server[0].packed, NO_COOKIE)
    return HEADER.pack(HEADER.size + len(body), SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST) + body
