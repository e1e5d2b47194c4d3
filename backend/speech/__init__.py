"""From uploaded bytes to text: decoding, voice detection and the Whisper engines."""
