"""Before the search for plays: the rack, the cross-checks, where words can start and what they could score."""

from typing import Any

from numba import int64

from solver.native.kernels import play_layout as at
from solver.native.kernels.primitives import bit_count, helper, int64s, lowest_bit, uint32s

EVERY_LETTER = (1 << at.BANK) - 1


@helper
def read(table: Any, index: int) -> int:
    """Signed, because numba makes a float of a sum of signed and unsigned numbers."""
    return int(int64(table[index]))


@helper
def child(graph: Any, bank: int, bit: int) -> int:
    return read(graph, bank + 1 + bit_count(read(graph, bank) & ((1 << bit) - 1)))


@helper
def next_bank(graph: Any, bank: int) -> int:
    return bank + 1 + int(bit_count(read(graph, bank)))


@helper
def follow(graph: Any, edge: int, code: int) -> int:
    """The edge that a tile leads to; 0 if no word goes on so."""
    bank, letter = edge >> 1, (code >> 1) - 1
    while letter >= at.BANK:
        bank, letter = next_bank(graph, bank), letter - at.BANK
    return child(graph, bank, letter) if read(graph, bank) >> letter & 1 else 0


@helper
def take(slots: Any, left: int, letter: int) -> int:
    """The rack's bit for a tile of the letter, or failing that for a blank; 0 if it has neither."""
    tiles: int = slots[letter] & left
    tiles = tiles if tiles else slots[0] & left
    return tiles & -tiles


@helper
def without(shared: Any, held: int, left: int, bit: int) -> int:
    """The letters that the rack still has, as bits of any bank, once a tile for `bit` has gone."""
    return held if shared[bit] & left else held & ~(1 << bit)


@helper
def read_rack(w: Any) -> int:
    """Gives the rack's letters as bits of any bank."""
    laid, values, sums = uint32s(w[at.LAID]), int64s(w[at.VALUES]), int64s(w[at.BEST_SUMS])
    slots, shared, seen = int64s(w[at.SLOTS]), int64s(w[at.SHARED_SLOTS]), int64s(w[at.SEEN])
    for code in range(w[at.CODE_COUNT]):
        slots[code >> 1] = seen[code] = 0
    for bit in range(at.BANK):
        shared[bit] = 0
    held = 0
    for slot in range(w[at.HELD_COUNT]):
        code = read(laid, w[at.SQUARE_COUNT] + slot)
        seen[code] += 1
        slots[code >> 1] |= 1 << slot
        if code > 1:
            bit = ((code >> 1) - 1) & (at.BANK - 1)
            shared[bit] |= 1 << slot
            held |= 1 << bit
        rank = slot + 1
        while rank > 1 and sums[rank - 1] < values[code]:
            sums[rank] = sums[rank - 1]
            rank -= 1
        sums[rank] = values[code]
    for rank in range(w[at.HELD_COUNT]):
        sums[rank + 1] += sums[rank]
    return held


@helper
def read_board(w: Any) -> bool:
    """Gives whether the board is empty."""
    graph, laid, squares = uint32s(w[at.GRAPH]), uint32s(w[at.LAID]), int64s(w[at.SQUARES])
    tiles, edges, seen, counts = int64s(w[at.TILES]), int64s(w[at.RUN_EDGES]), int64s(w[at.SEEN]), int64s(w[at.COUNTS])
    edge, run, is_empty, doubtful = w[at.ROOT], 0, True, False
    for spot in range(w[at.SPOT_COUNT]):
        code = tiles[spot] = read(laid, squares[spot]) if squares[spot] >= 0 else 0
        edges[spot] = edge
        if code:
            edge, run, is_empty = follow(graph, edge, code), run + 1, False
            seen[1 if code & 1 else code] += spot < w[at.FIRST_DOWN]
        elif run:
            doubtful |= run > 1 and not edge & 1
            edge, run = w[at.ROOT], 0
    for code in range(w[at.CODE_COUNT]):
        doubtful |= 0 <= counts[code] < seen[code]
    w[at.DOUBTFUL] = doubtful
    return is_empty


@helper
def cross_check(w: Any, spot: int, held: int) -> None:
    """For an empty spot with a tile beside it the other way."""
    graph, tiles, allowed = uint32s(w[at.GRAPH]), int64s(w[at.TILES]), int64s(w[at.ALLOWED])
    values, slots, twin = int64s(w[at.VALUES]), int64s(w[at.SLOTS]), int64s(w[at.TWINS])[spot]
    points, first, last = 0, twin, twin
    while tiles[first - 1]:
        first -= 1
        points += values[tiles[first]]
    while tiles[last + 1]:
        last += 1
        points += values[tiles[last]]
    most, bank = -1, int64s(w[at.RUN_EDGES])[twin] >> 1
    for number in range(w[at.BANK_COUNT]):
        fitting, waiting = 0, read(graph, bank) & (EVERY_LETTER if slots[0] else held)
        while waiting:
            bit = lowest_bit(waiting)
            waiting &= waiting - 1
            edge, other, letter = child(graph, bank, bit), twin, number * at.BANK + bit + 1
            while edge and other < last:
                other += 1
                edge = follow(graph, edge, tiles[other])
            if edge & 1 and slots[letter] | slots[0]:
                fitting |= 1 << bit
                most = max(most, values[2 * letter] if slots[letter] else 0, values[1] if slots[0] else 0)
        allowed[spot * w[at.BANK_COUNT] + number] = fitting
        bank = next_bank(graph, bank)
    int64s(w[at.CROSS_POINTS])[spot] = points
    int64s(w[at.MOST_POINTS])[spot] = most


@helper
def find_anchors(w: Any, held: int, is_empty: bool) -> None:
    """An anchor is an empty square beside a tile, or a start square of an empty board. Every play covers one."""
    tiles, squares, twins = int64s(w[at.TILES]), int64s(w[at.SQUARES]), int64s(w[at.TWINS])
    allowed, anchors, openings = int64s(w[at.ALLOWED]), int64s(w[at.ANCHORS]), int64s(w[at.OPENINGS])
    crosses, most, banks = int64s(w[at.CROSS_POINTS]), int64s(w[at.MOST_POINTS]), w[at.BANK_COUNT]
    for spot in range(w[at.SPOT_COUNT]):
        if tiles[spot] or squares[spot] < 0:
            anchors[spot], most[spot] = 0, -1
            for number in range(banks):
                allowed[spot * banks + number] = 0
        elif tiles[twins[spot] - 1] | tiles[twins[spot] + 1]:
            anchors[spot] = 1
            cross_check(w, spot, held)
        else:
            anchors[spot] = openings[spot] if is_empty else tiles[spot - 1] | tiles[spot + 1]
            crosses[spot], most[spot] = -1, int64s(w[at.BEST_SUMS])[1]
            for number in range(banks):
                allowed[spot * banks + number] = EVERY_LETTER


@helper
def bound(w: Any, start: int, anchor: int) -> int:
    """No word from `start` through the anchor scores more than this."""
    tiles, values, sums = int64s(w[at.TILES]), int64s(w[at.VALUES]), int64s(w[at.BEST_SUMS])
    crosses, most = int64s(w[at.CROSS_POINTS]), int64s(w[at.MOST_POINTS])
    letter_factors, word_factors = int64s(w[at.LETTER_FACTORS]), int64s(w[at.WORD_FACTORS])
    spot, placed, points, factor, crossing = start, 0, 0, 1, 0
    while True:
        if tiles[spot]:
            points += values[tiles[spot]]
        elif most[spot] < 0 or placed == w[at.HELD_COUNT]:
            break
        else:
            placed += 1
            points += most[spot] * (letter_factors[spot] - 1)
            factor *= word_factors[spot]
            if crosses[spot] >= 0:
                crossing += (crosses[spot] + most[spot] * letter_factors[spot]) * word_factors[spot]
        spot += 1
    bonus = w[at.BINGO] if placed == w[at.RACK_SIZE] else 0
    return int((points + sums[placed]) * factor + crossing + bonus) if spot > anchor else -1


@helper
def find_leads(w: Any) -> int:
    """A lead is a first spot with the first anchor from there on. Gives the most new tiles before an anchor."""
    tiles, anchors, most = int64s(w[at.TILES]), int64s(w[at.ANCHORS]), int64s(w[at.MOST_POINTS])
    leads, count, longest, highest = int64s(w[at.LEADS]), 0, 0, 0
    for anchor in range(w[at.SPOT_COUNT]):
        if not anchors[anchor] or most[anchor] < 0 or not int64s(w[at.RUN_EDGES])[anchor]:
            continue
        start, length = anchor, 0
        while tiles[start - 1]:
            start -= 1
        while length < w[at.HELD_COUNT]:
            lead = count * at.LEAD_SIZE
            score = bound(w, start, anchor) if w[at.MODE] == at.BEST_ONLY else 0
            leads[lead], leads[lead + 1], leads[lead + 2], leads[lead + 3] = score, start, anchor, length
            count, longest, highest = count + 1, max(longest, length), max(highest, score)
            if tiles[anchor - 1] or anchors[start - 1] or most[start - 1] < 0:
                break
            start, length = start - 1, length + 1
    w[at.LEAD_COUNT], w[at.CUT] = count, highest * 7 // 8
    return longest


@helper
def find_parts(w: Any, held: int, longest: int) -> bool:
    """A left part is the start of a word, from the rack alone. They are found once and serve every anchor.

    Its fields: the letters that could come next, the edge, the rack's tiles and letters left, the shorter part
    and the last letter. Gives whether there was room.
    """
    graph, parts, levels = uint32s(w[at.GRAPH]), int64s(w[at.PARTS]), int64s(w[at.LEVELS])
    slots, shared = int64s(w[at.SLOTS]), int64s(w[at.SHARED_SLOTS])
    parts[0], parts[1], parts[2], parts[3] = EVERY_LETTER, w[at.ROOT], (1 << w[at.HELD_COUNT]) - 1, held
    levels[0], levels[1], end = 0, at.PART_SIZE, at.PART_SIZE
    for length in range(longest):
        for part in range(levels[length], levels[length + 1], at.PART_SIZE):
            bank, left = parts[part + 1] >> 1, parts[part + 2]
            for number in range(w[at.BANK_COUNT]):
                if end + at.BANK * at.PART_SIZE > w[at.PART_ROOM]:
                    return False
                waiting = read(graph, bank) & (EVERY_LETTER if left & slots[0] else parts[part + 3])
                while waiting:
                    bit = lowest_bit(waiting)
                    waiting &= waiting - 1
                    edge, letter = child(graph, bank, bit), number * at.BANK + bit + 1
                    rest = left ^ take(slots, left, letter)
                    letters = without(shared, parts[part + 3], rest, bit)
                    onward = read(graph, edge >> 1) if w[at.BANK_COUNT] == 1 else EVERY_LETTER
                    parts[end] = onward & (EVERY_LETTER if rest & slots[0] else letters)
                    parts[end + 1], parts[end + 2], parts[end + 3] = edge, rest, letters
                    parts[end + 4], parts[end + 5] = part, letter
                    end += at.PART_SIZE * ((parts[end] != 0) & (rest != left))
                bank = next_bank(graph, bank)
        levels[length + 2] = end
    return True


@helper
def survey(w: Any) -> bool:
    held = read_rack(w)
    find_anchors(w, held, read_board(w))
    w[at.FOUND] = w[at.KEPT] = w[at.TEXT_USED] = w[at.NEXT_LEAD] = w[at.NEXT_PART] = 0
    w[at.BEST] = -1
    return find_parts(w, held, find_leads(w))
