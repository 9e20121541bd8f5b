"""Sets of small numbers, kept as the bits of an integer."""

from collections.abc import Iterator


def set_bits(bitset: int) -> Iterator[int]:
    """The members, lowest first."""
    while bitset:
        lowest = bitset & -bitset
        yield lowest.bit_length() - 1
        bitset ^= lowest
