"""From uploaded bytes to text: decoding, voice detection and the Whisper engines."""

import os

# OpenMP's threads spin far longer by default, which slows Whisper severalfold when anything else needs a
# core. CTranslate2 and torch read this as they load, so it has to precede every module of the package.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
