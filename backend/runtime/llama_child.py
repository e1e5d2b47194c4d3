"""The program of the child process: llama.cpp's server on loopback, for as long as the parent lives.

The parent writes one line of JSON to standard input and keeps the pipe open. However the parent ends, the
system closes the pipe, and the child exits.
"""

import json
import os
import sys
import threading
from typing import Any

READY_PREFIX = "prosa-model-ready "

CONTEXT_TOKENS = 4096
PROMPT_CACHE_MIB = 900
BATCH_TOKENS = 256


def main() -> None:
    order = json.loads(sys.stdin.readline())
    watcher = threading.Thread(target=_exit_with_parent, daemon=True)
    watcher.start()

    import xllamacpp

    server = xllamacpp.Server(_parameters(order["path"], order["name"], order["key"]))
    # One write, on a line of its own, because llama.cpp's threads log to the same pipe.
    os.write(sys.stdout.fileno(), f"\n{READY_PREFIX}{server.listening_address}\n".encode())
    watcher.join()


def _exit_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    os._exit(0)


def _parameters(path: str, name: str, key: str) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = path
    params.model_alias = {name}
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [key]
    params.ui = False
    params.endpoint_slots = False
    params.enable_reasoning = 0
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.n_ctx = CONTEXT_TOKENS
    params.n_parallel = 1
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.n_batch = params.n_ubatch = BATCH_TOKENS
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 2
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    return params


if __name__ == "__main__":
    main()
