"""Finding and scoring word plays, by walking the word graph rightwards from each anchor (Appel and Jacobson).

The walk spends a blank only when it must, so it meets each word once. `spell` then tries the other ways to use
the blanks.
"""

from typing import Any

from solver.native.kernels import play_layout as at
from solver.native.kernels.play_survey import EVERY_LETTER, child, follow, next_bank, read, survey, take, without
from solver.native.kernels.primitives import helper, int64s, lowest_bit, uint32s

_STEPS_BETWEEN_PAUSES = 1_000_000
_FULL = -1


@helper
def keep(w: Any, score: int, start: int, stop: int) -> bool:
    """Gives whether there was room."""
    if score > w[at.BEST]:
        w[at.BEST] = score
        if w[at.MODE] != at.KEEP_ALL:
            w[at.KEPT] = w[at.TEXT_USED] = 0
    kept, used = w[at.KEPT], w[at.TEXT_USED]
    if 2 * kept + 2 > w[at.KEPT_ROOM] or used + stop - start >= w[at.TEXT_ROOM]:
        return False
    plays, text, tiles, letters = (
        int64s(w[at.KEPT_PLAYS]),
        uint32s(w[at.TEXT]),
        int64s(w[at.TILES]),
        int64s(w[at.LETTERS]),
    )
    plays[2 * kept], plays[2 * kept + 1] = score, start
    for spot in range(start, stop):
        text[used + spot - start] = tiles[spot] if tiles[spot] else letters[spot]
    text[used + stop - start] = 0
    w[at.KEPT], w[at.TEXT_USED] = kept + 1, used + stop - start + 1
    return True


@helper
def spell(w: Any, start: int, stop: int) -> int:
    """Scores the word in `LETTERS` for each way to lay it from the rack. Gives the steps taken, or `_FULL`.

    The fields of a gap, which is a square to fill: its spot; what a point on it counts for; its next choice (tile,
    blank or none); and the rack and the score before it.
    """
    tiles, letters, values, gaps = int64s(w[at.TILES]), int64s(w[at.LETTERS]), int64s(w[at.VALUES]), int64s(w[at.GAPS])
    letter_factors, word_factors = int64s(w[at.LETTER_FACTORS]), int64s(w[at.WORD_FACTORS])
    crosses, slots = int64s(w[at.CROSS_POINTS]), int64s(w[at.SLOTS])
    end, points, factor, fixed = 0, 0, 1, 0
    for spot in range(start, stop):
        gaps[end] = spot
        end += at.GAP_SIZE * (tiles[spot] == 0)
        points += values[tiles[spot]]
        factor *= 1 if tiles[spot] else word_factors[spot]
    if end == at.GAP_SIZE and start >= w[at.FIRST_DOWN] and crosses[gaps[0]] >= 0:
        return 0  # one tile that makes an across word is counted there
    fixed = points * factor + (w[at.BINGO] if end == at.GAP_SIZE * w[at.RACK_SIZE] else 0)
    most = 0
    for gap in range(0, end, at.GAP_SIZE):
        spot = gaps[gap]
        cross_factor = word_factors[spot] if crosses[spot] >= 0 else 0
        gaps[gap + 1] = letter_factors[spot] * (factor + cross_factor)
        fixed += crosses[spot] * cross_factor
        letters[spot] &= ~1
        most += gaps[gap + 1] * max(
            values[letters[spot]] if slots[letters[spot] >> 1] else 0, values[1] * (slots[0] != 0)
        )
    least = -1 if w[at.MODE] == at.KEEP_ALL else w[at.BEST]
    if fixed + most < least and (w[at.MODE] == at.BEST_ONLY or not slots[0]):
        w[at.FOUND] += 1
        return 1
    gap, steps = 0, 0
    gaps[2], gaps[3], gaps[4] = 0, (1 << w[at.HELD_COUNT]) - 1, fixed
    while gap >= 0:
        steps += 1
        choice, spot = gaps[gap + 2], gaps[gap]
        if choice == 2:
            gap -= at.GAP_SIZE
            continue
        gaps[gap + 2] = choice + 1
        usable = gaps[gap + 3] & slots[0 if choice else letters[spot] >> 1]
        if not usable:
            continue
        letters[spot] = letters[spot] & ~1 | choice
        left, score = gaps[gap + 3] ^ (usable & -usable), gaps[gap + 4] + gaps[gap + 1] * values[letters[spot]]
        if gap + at.GAP_SIZE < end:
            gap += at.GAP_SIZE
            gaps[gap + 2], gaps[gap + 3], gaps[gap + 4] = 0 if left & slots[letters[gaps[gap]] >> 1] else 1, left, score
            continue
        w[at.FOUND] += 1
        if (score >= w[at.BEST] or w[at.MODE] == at.KEEP_ALL) and not keep(w, score, start, stop):
            return _FULL
    return steps


@helper
def extend(w: Any, start: int, anchor: int, part: int, edge: int) -> int:
    """Every word that goes on from a left part through the anchor. Gives the steps taken, or `_FULL`."""
    graph, tiles, allowed = uint32s(w[at.GRAPH]), int64s(w[at.TILES]), int64s(w[at.ALLOWED])
    slots, shared, parts = int64s(w[at.SLOTS]), int64s(w[at.SHARED_SLOTS]), int64s(w[at.PARTS])
    letters, frames, banks, blanks = int64s(w[at.LETTERS]), int64s(w[at.FRAMES]), w[at.BANK_COUNT], slots[0]
    spot, bank, number, left, held = anchor, edge >> 1, 0, parts[part + 2], parts[part + 3]
    waiting = read(graph, bank) & allowed[spot * banks] & (EVERY_LETTER if left & blanks else held)
    top, steps = 0, 1
    while True:
        if not waiting:
            if number + 1 < banks:
                bank, number = next_bank(graph, bank), number + 1
                waiting = read(graph, bank) & allowed[spot * banks + number] & (EVERY_LETTER if left & blanks else held)
            elif top:
                top -= at.FRAME_SIZE
                spot, bank, number = frames[top], frames[top + 1], frames[top + 2]
                left, held, waiting = frames[top + 3], frames[top + 4], frames[top + 5]
            else:
                return steps
            continue
        steps += 1
        bit = lowest_bit(waiting)
        waiting &= waiting - 1
        letter = number * at.BANK + bit + 1
        rest, edge, stop = left ^ take(slots, left, letter), child(graph, bank, bit), spot + 1
        while tiles[stop] and edge:
            edge, stop = follow(graph, edge, tiles[stop]), stop + 1
        if not edge or rest == left:
            continue
        letters[spot] = 2 * letter
        if edge & 1:
            before = anchor
            while part:  # the left part's letters are wanted only now that it has led to a word
                before -= 1
                letters[before], part = 2 * parts[part + 5], parts[part + 4]
            spelled = spell(w, start, stop)
            if spelled == _FULL:
                return _FULL
            steps += spelled
        still_held = without(shared, held, rest, bit)
        onward = read(graph, edge >> 1) & allowed[stop * banks] & (EVERY_LETTER if rest & blanks else still_held)
        if onward or (banks > 1 and rest):
            frames[top], frames[top + 1], frames[top + 2] = spot, bank, number
            frames[top + 3], frames[top + 4], frames[top + 5] = left, held, waiting
            top += at.FRAME_SIZE * (waiting != 0 or banks > 1)
            spot, bank, number, left, held, waiting = stop, edge >> 1, 0, rest, still_held, onward


def generate(header: int) -> int:
    """Call it again after `PAUSED`; after a `NEEDS`, make more room and start again from stage 0.

    Leads are taken in passes, those that could score most first. A lead that is done has its bound set below 0.
    """
    w = int64s(header)
    if w[at.STAGE] == 0:
        if not survey(w):
            return at.NEEDS_PARTS
        w[at.STAGE] = 1
    leads, parts, levels = int64s(w[at.LEADS]), int64s(w[at.PARTS]), int64s(w[at.LEVELS])
    steps, is_pruned = 0, w[at.MODE] == at.BEST_ONLY
    while True:
        for lead in range(w[at.NEXT_LEAD], w[at.LEAD_COUNT] * at.LEAD_SIZE, at.LEAD_SIZE):
            if leads[lead] < w[at.CUT] or (is_pruned and leads[lead] < w[at.BEST]):
                w[at.NEXT_PART] = 0
                continue
            start, anchor, length = leads[lead + 1], leads[lead + 2], leads[lead + 3]
            fitting = int64s(w[at.ALLOWED])[anchor] if w[at.BANK_COUNT] == 1 else EVERY_LETTER
            for part in range(max(levels[length], w[at.NEXT_PART]), levels[length + 1], at.PART_SIZE):
                if parts[part] & fitting:
                    if steps > _STEPS_BETWEEN_PAUSES:
                        w[at.NEXT_LEAD], w[at.NEXT_PART] = lead, part
                        return at.PAUSED
                    taken = extend(w, start, anchor, part, parts[part + 1] if part else int64s(w[at.RUN_EDGES])[anchor])
                    if taken == _FULL:
                        return at.NEEDS_PLAYS
                    steps += taken
            steps += (levels[length + 1] - levels[length]) // at.PART_SIZE
            leads[lead], w[at.NEXT_PART] = -1, 0
        if w[at.CUT] <= max(0, w[at.BEST]):
            return at.DONE
        w[at.NEXT_LEAD], w[at.CUT] = 0, w[at.CUT] * 7 // 8
