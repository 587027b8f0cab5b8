"""Box-drawing signs."""

# The ways in which each box-drawing sign leaves its middle.
STROKES = {
    sign: ways
    for ways, signs in {
        "N": "╵╹",
        "E": "╶╺",
        "S": "╷╻",
        "W": "╴╸",
        "NS": "│┃║|",
        "EW": "─━═-–—=",
        "NE": "└┗╚╰",
        "ES": "┌┏╔╭",
        "SW": "┐┓╗╮",
        "NW": "┘┛╝╯",
        "NES": "├┣╠┠╟",
        "ESW": "┬┳╦┯╤",
        "NSW": "┤┫╣┨╢",
        "NEW": "┴┻╩┷╧",
        "NESW": "┼╋╬",
    }.items()
    for sign in signs
}
# The light sign for each set of ways.
JUNCTIONS = {frozenset(ways): sign for sign, ways in reversed(STROKES.items())}
