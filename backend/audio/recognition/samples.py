"""Sound as Whisper takes it: mono, 16 kHz, from -1 to 1."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Samples: TypeAlias = "NDArray[np.float32]"

SAMPLE_RATE = 16_000
MAX_AUDIO_BYTES = 25 * 1024 * 1024
MAX_AUDIO_SECONDS = 5 * 60


def seconds_of(samples: Samples) -> float:
    return len(samples) / SAMPLE_RATE
