"""A real nginx on loopback, which adds no header, in front of a server with and without authentication."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.access.support import OPS_KEY, bearer, refusal
from tests.serving import eventually

CONFIGURATION = """
daemon off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp;
    scgi_temp_path tmp;
    server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {upstream}; {directives} }} }}
}}
"""
WEBSOCKETS = """
    proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
"""
CURL = ["curl", "--silent", "--fail", "--noproxy", "*"]

as_root_on_linux = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Only root starts a program under another account."
)


@pytest.fixture(scope="module")
def open_server(serve):
    return serve()


@contextmanager
def nginx_before(prosa, folder, directives=""):
    program = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    path = folder / "nginx.conf"
    path.write_text(CONFIGURATION.format(port=port, upstream=prosa.http.base_url, directives=directives))
    with subprocess.Popen([program, "-p", folder, "-c", path, "-e", "stderr"]) as nginx:
        try:
            eventually(lambda: is_listening(port))
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:
                yield client
        finally:
            nginx.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_bare_proxy_pass_is_not_this_machine(open_server, tmp_path):
    with nginx_before(open_server, tmp_path) as proxied:
        assert refusal(proxied.get("/feedback")) == (403, "authentication_not_set_up")
        assert proxied.get("/health").json()["components"]["llm"]["model"] is None


@as_root_on_linux
def test_nor_is_one_that_speaks_http_1_1(open_server, tmp_path):
    with nginx_before(open_server, tmp_path, WEBSOCKETS) as proxied:
        assert refusal(proxied.get("/feedback")) == (403, "authentication_not_set_up")
        with pytest.raises(InvalidStatus, match="403"):
            connect(str(proxied.base_url.copy_with(scheme="ws", path="/live")), proxy=None)


def test_a_key_works_through_the_proxy(secured, tmp_path):
    with nginx_before(secured, tmp_path) as proxied:
        assert proxied.get("/feedback", headers=bearer(OPS_KEY)).status_code == 200


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed.")
@pytest.mark.parametrize("account", [None, pytest.param(1234, marks=as_root_on_linux)])
def test_a_persons_curl_is_served(open_server, account):
    url = f"http://localhost:{open_server.http.base_url.port}/auth/me"
    assert b'"local"' in subprocess.check_output([*CURL, url], user=account, cwd="/")
