"""lz-string's Base64 flavour, which f-puzzles packs its links with.

The package on PyPI cannot stop at a size limit, and a short link can unpack to gigabytes.
"""

from poolkit.support.limits import check_size

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_BITS = {char: f"{n:06b}" for n, char in enumerate(_ALPHABET)}
_BYTE, _WIDE, _END = range(3)  # any later code stands for a phrase seen before


def compress(text: str) -> str:
    """Pack ASCII text."""
    codes: dict[str, int] = {}
    unsent: set[str] = set()  # characters that have a code, but that the reader has yet to meet
    bits, highest, phrase = [], _END, ""

    def put(value: int, width: int) -> None:
        bits.append(f"{value:0{width}b}"[::-1])

    for char in text + "\uffff":  # one more, to flush the last phrase
        if char not in codes:
            codes[char] = len(codes) + 3
            unsent.add(char)
        if phrase + char in codes:
            phrase += char
            continue
        put(_BYTE if phrase in unsent else codes[phrase], highest.bit_length())
        if phrase in unsent:
            put(ord(phrase), 8)
            unsent.remove(phrase)
            highest += 1
        codes[phrase + char] = len(codes) + 3
        highest, phrase = highest + 1, char
    put(_END, highest.bit_length())
    stream = "".join(bits)
    stream += "0" * (6 - len(stream) % 6)
    packed = "".join(_ALPHABET[int(stream[n : n + 6], 2)] for n in range(0, len(stream), 6))
    return packed + "=" * (-len(packed) % 4)


def decompress(packed: str) -> str:
    """Raises ValueError if the data is damaged, and PuzzleError if it unpacks to too much."""
    try:
        stream = "".join(_BITS[char] for char in packed.rstrip("="))
    except KeyError:
        raise ValueError("not Base64") from None
    position = 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(stream):
            raise ValueError("cut short")
        return int(stream[position - width : position][::-1], 2)

    phrases, parts, length, last = ["", "", ""], [], 0, ""
    while (code := take((len(phrases) - (not last)).bit_length())) != _END:
        if code in (_BYTE, _WIDE):
            phrases.append(chr(take(8 if code == _BYTE else 16)))
            code = len(phrases) - 1
        if code > len(phrases) or (code == len(phrases) and not last):
            raise ValueError("unknown phrase")
        phrase = phrases[code] if code < len(phrases) else last + last[0]
        if last:
            phrases.append(last + phrase[0])
        parts.append(last := phrase)
        check_size(length := length + len(phrase), "The link, once unpacked,")
    # lz-string counts UTF-16 units, so an emoji arrives in two halves.
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
