"""Unpacking lz-string's Base64 form, in which f-puzzles and SudokuPad put a puzzle in a link."""

from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

from cpuzzles.kit import InputError

LONGEST = 4_000_000  # characters unpacked

_SIX_BITS = {letter: n for n, letter in enumerate(ascii_uppercase + ascii_lowercase + digits + "+/")} | {
    "-": 63,
    " ": 62,
}
_NEW_BYTE, _NEW_WORD, _END = range(3)


def unpack(packed: str) -> str:
    """It is LZW: each code names an earlier phrase, and adds the previous phrase plus this one's first character."""
    bits = (_SIX_BITS[letter] >> shift & 1 for letter in packed if letter in _SIX_BITS for shift in range(5, -1, -1))
    phrases = [""] * 3
    output: list[str] = []
    length = 0
    while (code := _take(bits, len(phrases).bit_length() if output else 2)) != _END:
        if code in (_NEW_BYTE, _NEW_WORD):
            phrases.append(chr(_take(bits, 8 if code == _NEW_BYTE else 16)))
            code = len(phrases) - 1
        if code > len(phrases) or (code == len(phrases) and not output):
            raise InputError("the link is damaged")
        phrase = phrases[code] if code < len(phrases) else output[-1] + output[-1][0]
        if output:
            phrases.append(output[-1] + phrase[0])
        output.append(phrase)
        length += len(phrase)
        if length > LONGEST:
            raise InputError(f"the link unpacks to more than {LONGEST:,} characters, which is the limit")
    return "".join(output).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _take(bits: Iterator[int], count: int) -> int:
    taken = list(islice(bits, count))
    if len(taken) < count:
        raise InputError("the link is cut short")
    return sum(bit << place for place, bit in enumerate(taken))
