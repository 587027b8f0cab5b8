"""Runs of bits in a packed state."""

from typing import NamedTuple

from solver.native.assembly import Memory, Operand, Word


class Field(NamedTuple):
    """A position in a packed state. No value of up to 64 bits lies across two words."""

    memory: Memory
    start: Word

    def further(self, bits: Operand) -> "Field":
        return Field(self.memory, self.start + bits)

    def read(self, bits: int) -> Word:
        return self.memory[self.start >> 6].bits_from(self.start & 63) & self.memory.code.data(ones(bits))

    def write(self, bits: int, value: Operand) -> None:
        index, shift = self.start >> 6, self.start & 63
        self.memory[index] = self.memory[index] & ((self.memory.code.data(ones(bits)) << shift) ^ -1) | value << shift

    def clear(self, bits: int) -> None:
        code = self.memory.code
        with code.loop(code.data(-(-bits // 64)), -(-bits // 64)) as index:
            self.further(index * 64).write(min(bits, 64), 0)


def ones(bits: int) -> int:
    return -1 if bits >= 64 else (1 << bits) - 1


def whole_words(bits: int) -> int:
    return bits if bits <= 64 else -(-bits // 64) * 64
