"""Tells a file that ends before its container says it does.

libav plays whatever part of a file it is given, and half a question can sound like a whole one.
Each check here follows the lengths that the container declares; none reads the sound.
"""

_UNKNOWN_WAV_SIZE = 0x7FFF0000  # Programs that stream a WAV declare this size or a greater one.
_OGG_HEADER_BYTES = 27
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_MPEG1_KBPS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_MPEG2_KBPS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
_MPEG_SAMPLE_RATES = {3: (44100, 48000, 32000), 2: (22050, 24000, 16000), 0: (11025, 12000, 8000)}


def is_cut_off(data: bytes) -> bool:
    """False also for what is not audio, and for a format that declares no lengths."""
    if data.startswith(b"RIFF") and data[8:12] == b"WAVE":
        return _wav_is_cut_off(data)
    if data.startswith(b"RF64"):  # A WAV with room for 64-bit sizes, which come first.
        return len(data) < int.from_bytes(data[28:36], "little")
    if data.startswith(b"OggS"):
        return _ogg_is_cut_off(data)
    if data.startswith(b"\x1a\x45\xdf\xa3"):
        return _matroska_is_cut_off(data)
    if data[4:8] == b"ftyp":
        return _mp4_is_cut_off(data)
    return _mp3_is_cut_off(data)


def _wav_is_cut_off(data: bytes) -> bool:
    position = 12
    while position + 8 <= len(data):
        size = int.from_bytes(data[position + 4 : position + 8], "little")
        if data.startswith(b"data", position):
            # Some recorders count their own header into the size.
            return len(data) < size < _UNKNOWN_WAV_SIZE
        position += 8 + size + size % 2
    return True


def _ogg_is_cut_off(data: bytes) -> bool:
    """Streaming recorders omit the end-of-stream flag, so only half a page is evidence."""
    position = 0
    while data.startswith(b"OggS", position):
        table = position + _OGG_HEADER_BYTES
        if table > len(data):
            return True
        segments = data[table - 1]
        position = table + segments + sum(data[table : table + segments])
    return position > len(data)


def _mp4_is_cut_off(data: bytes) -> bool:
    position, has_index = 0, False
    while position + 8 <= len(data):
        size, kind = int.from_bytes(data[position : position + 4]), data[position + 4 : position + 8]
        if size == 1:
            size = int.from_bytes(data[position + 8 : position + 16])
        has_index = has_index or kind == b"moov"
        if size < 8:  # The box runs to the end of the file.
            break
        if position + size > len(data):
            # Phones append notes of their own, which are not boxes.
            return kind in (b"moov", b"moof", b"mdat") or not has_index
        position += size
    return not has_index


def _matroska_is_cut_off(data: bytes) -> bool:
    position = 0
    while position < len(data):
        size_at = position + _ebml_width(data, position)
        width = _ebml_width(data, size_at)
        body = size_at + width
        if width > 8 or body > len(data):
            return False  # Browsers hand over slices that end on the next block's first byte.
        unknown = (1 << 7 * width) - 1
        size = int.from_bytes(data[size_at:body]) & unknown
        if size != unknown and body + size > len(data):
            return True
        if size != unknown and data.startswith(_MATROSKA_SEGMENT, position):
            return False
        # A live recording leaves its segment and clusters open: step into them.
        position = body if size == unknown else body + size
    return False


def _ebml_width(data: bytes, position: int) -> int:
    """The leading zeros of a number's first byte count the bytes that follow it."""
    return 9 - int.from_bytes(data[position : position + 1]).bit_length()


def _mp3_is_cut_off(data: bytes) -> bool:
    position = first_frame = _id3_bytes(data)
    while size := _mp3_frame_bytes(data[position : position + 3]):
        position += size
    return position > len(data) or first_frame + _xing_bytes(data, first_frame) > len(data)


def _id3_bytes(data: bytes) -> int:
    if not data.startswith(b"ID3"):
        return 0
    return 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(data[6:10])))


def _mp3_frame_bytes(header: bytes) -> int:
    """Zero for anything but the header of a Layer III frame."""
    if len(header) < 3 or header[0] != 0xFF or header[1] & 0xE6 != 0xE2:
        return 0
    version, rate_index = header[1] >> 3 & 3, header[2] >> 2 & 3
    if version not in _MPEG_SAMPLE_RATES or rate_index == 3:
        return 0
    samples, kbps = (1152, _MPEG1_KBPS) if version == 3 else (576, _MPEG2_KBPS)
    bytes_per_second, padding = kbps[header[2] >> 4] * 125, header[2] >> 1 & 1
    return samples * bytes_per_second // _MPEG_SAMPLE_RATES[version][rate_index] + padding


def _xing_bytes(data: bytes, first_frame: int) -> int:
    """The length of the stream, where the encoder noted it in the first frame."""
    frame = data[first_frame : first_frame + _mp3_frame_bytes(data[first_frame : first_frame + 3])]
    tag = max(frame.find(b"Xing"), frame.find(b"Info"))
    has_frame_and_byte_counts = tag >= 0 and int.from_bytes(frame[tag + 4 : tag + 8]) & 3 == 3
    return int.from_bytes(frame[tag + 12 : tag + 16]) if has_frame_and_byte_counts else 0
