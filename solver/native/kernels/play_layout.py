"""The header that `plays.generate` and its caller share: the index of each 64-bit field.

The board's rows, then its columns, are laid end to end with a border between them. A *spot* is an index into
that, so each square has two, and every word runs along consecutive spots.
"""

# For a whole game. Names in the plural are addresses of tables.
(
    GRAPH,  # see `native.word_graph`
    ROOT,
    BANK_COUNT,
    SPOT_COUNT,
    FIRST_DOWN,  # the first spot of the columns
    SQUARES,  # by spot: the square's number, or -1 for a border
    TWINS,  # by spot: the same square's other spot
    LETTER_FACTORS,
    WORD_FACTORS,
    OPENINGS,  # by spot: whether a first play may be found through it
    CODE_COUNT,
    VALUES,  # by code
    COUNTS,  # by code; -1 for no limit
    RACK_SIZE,
    BINGO,
    # For one position.
    LAID,  # 32-bit codes: the squares, then the rack
    SQUARE_COUNT,
    HELD_COUNT,
    MODE,
    STAGE,
    # What is found.
    DOUBTFUL,  # the board has a word that is not one, or too many of a tile
    FOUND,
    BEST,
    KEPT,
    KEPT_ROOM,
    KEPT_PLAYS,  # pairs of score and first spot
    TEXT_USED,
    TEXT_ROOM,
    TEXT,  # 32-bit codes: each kept word, then 0
    # The kernel's own.
    TILES,  # by spot
    ALLOWED,  # by spot and bank: the letters that may go there
    CROSS_POINTS,  # by spot: the points of the tiles beside it the other way, or -1 if there are none
    MOST_POINTS,  # by spot: the best tile on the rack that fits there, or -1
    ANCHORS,  # by spot
    RUN_EDGES,  # by spot: where the tiles just before it lead in the graph
    LETTERS,  # by spot: the word being tried
    SEEN,  # by code
    SLOTS,  # by letter, with 0 for the blank: the rack's tiles of it, as bits
    SHARED_SLOTS,  # by bit in a bank: the rack's tiles of every letter that has that bit
    BEST_SUMS,  # by number of tiles: the most that so many of the rack's tiles are worth
    LEVELS,  # by length: the first left part that long
    FRAMES,
    GAPS,
    LEADS,
    LEAD_COUNT,
    PARTS,
    PART_ROOM,
    NEXT_LEAD,
    NEXT_PART,
    CUT,
    FIELD_COUNT,
) = range(51)

COUNT_ALL, KEEP_ALL, BEST_ONLY = range(3)  # the modes; the first and last keep only the ties for best
DONE, PAUSED, NEEDS_PARTS, NEEDS_PLAYS = range(4)
BANK = 32  # letters
LARGEST_RACK = 62
FRAME_SIZE, GAP_SIZE, LEAD_SIZE, PART_SIZE = 6, 6, 4, 6
