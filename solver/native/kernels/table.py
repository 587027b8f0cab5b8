"""Finding a state among those seen."""

from solver.native.kernels import context as at
from solver.native.kernels.primitives import helper, int64s, prefetch, shift_right, uint32s, wrapping_multiply

_LOW_HALF = 0xFFFFFFFF


@helper
def hash_of(key: int, words: int) -> int:
    mixed = 0
    for word in range(words):
        mixed = wrapping_multiply(mixed ^ int64s(key)[word], -0x61C8864680B583EB)
        mixed = wrapping_multiply(mixed ^ shift_right(mixed, 32), -0x40A7B892E31B1A47)
    return mixed


@helper
def same(a: int, b: int, words: int) -> bool:
    differing = 0
    for word in range(words):
        differing |= int64s(a)[word] ^ int64s(b)[word]
    return differing == 0


@helper
def copy(source: int, target: int, words: int) -> None:
    int64s(target)[0] = int64s(source)[0]
    word = 1
    while word < words:
        int64s(target)[word] = int64s(source)[word]
        word += 1


@helper
def warm(table: int, bits: int, key: int, words: int) -> None:
    """Starts to fetch a key's place in a hashed table, so that several can be on their way at once."""
    prefetch(table + 8 * shift_right(hash_of(key, words), 64 - bits))


@helper
def warm_node(table: int, bits: int, nodes: int, key: int, words: int) -> None:
    """After `warm`, starts to fetch the node that the key will probably be compared with."""
    mixed = hash_of(key, words)
    slot = uint32s(table + 8 * shift_right(mixed, 64 - bits))
    prefetch(nodes + 8 * words * (int(slot[0]) - 1) * (slot[1] == mixed & _LOW_HALF))


@helper
def slot_of(table: int, kind: int, bits: int, nodes: int, stride: int, key: int, words: int) -> int:
    """The address of 32 bits that hold the key's node plus 1, or 0 if it is new; a new key's tag is written."""
    if kind == at.INDEXED:
        return int(table + 4 * int64s(key)[0])
    mixed = hash_of(key, words)
    index, tag = shift_right(mixed, 64 - bits), mixed & _LOW_HALF
    while True:
        slot = table + 8 * index
        node = uint32s(slot)[0]
        if node == 0:
            uint32s(slot)[1] = tag
            return int(slot)
        if uint32s(slot)[1] == tag and same(nodes + 8 * stride * (int(node) - 1), key, words):
            return int(slot)
        index = (index + 1) & ((1 << bits) - 1)


@helper
def enter(context: int, budget: int) -> bool:
    """Enters the nodes that the table lacks, as the starts, or all of them in a larger table. True once done."""
    c = int64s(context)
    table, kind, bits = c[at.TABLE], c[at.TABLE_KIND], c[at.TABLE_BITS]
    nodes, stride, words = c[at.NODES], c[at.STRIDE], c[at.WORDS]
    end = min(c[at.COUNT], c[at.ENTERED] + 8 * budget)
    for node in range(c[at.ENTERED], end):
        key = nodes + 8 * stride * node
        if kind == at.MARKED:
            int64s(table)[int64s(key)[0] >> 6] |= 1 << (int64s(key)[0] & 63)
            continue
        if kind == at.HASHED and node + 16 < end:
            warm(table, bits, key + 128 * stride, words)
        uint32s(slot_of(table, kind, bits, nodes, stride, key, words))[0] = node + 1
    c[at.ENTERED] = end
    return bool(end == c[at.COUNT])
