"""Every key of a puzzle file, with what it holds. The loader and the JSON Schema both read these tables."""

FORMAT = 1

FILE = {
    "format": "The format version; default 1.",
    "title": "Free text.",
    "about": "Free text.",
    "rules": "A rulebook to build on: a built-in name, or a .yaml path relative to this file.",
    "added": "Names that this rulebook gained later, which give way to a file that has other uses for them.",
    "needs": "The data that a rulebook takes: `name: type` or `name: {type, default, about}`.",
    "given": "The data.",
    "checks": "What valid data is: named conditions on it, and the signs that its rows may hold.",
    "notation": "How a route is written as one text, in answers and for `replay`.",
    "address": "How the genre's puzzles are written as puzz.link addresses.",
    "let": "Named values, and functions written `name(a, b): expression`.",
    "state": "The state variables and their start values.",
    "moves": "The named moves from one state to the next.",
    "backward": "The named moves that undo those, for a search from the goal; or `moves`, if they undo each other.",
    "goal": "A condition on a state; or `that` with the condition, and `says` with its words for players.",
    "lose": "The named ways to lose: conditions on a state, which then has no moves and is no goal.",
    "score": "What the state where play ends adds to the score.",
    "estimate": "A lower bound on the cost that remains, or null where no goal can be reached.",
    "game": "Two players: whose turn it is, and how play ends.",
    "variables": "The variables of a constraint problem, with their domains.",
    "constraints": "Named conditions on the variables.",
    "queries": "Named questions.",
    "expect": "The known answers of queries: a value, or some fields.",
    "judge": "How to read a judge's input and print its output.",
    "show": "How pictures draw the puzzle.",
    "generate": "What may vary in the data, and what a good level is.",
}
NEED = {
    "type": "The type of the data.",
    "default": "The value when a puzzle gives none.",
    "about": "What the data is for.",
    "format": "The community format in which the data may be written, in a file of puzzles or in place.",
    "blank": "What stands in place of a clue that is taken away. It says that these rows, or this list, hold clues.",
    "layout": "The signs, beside the blank, that are no clues.",
    "empty": "What the studio writes in an erased or a new cell, or for the number of a new group.",
    "signs": "The signs that the studio offers, as an expression. By default, those that `checks` allow.",
    "edit": "How the studio edits the data. By default, as its `address` or its type suggests.",
    "square": "`true` if the studio keeps the grid as high as it is wide.",
}
EDITS = {  # the ways to edit data, each with the types that it is for
    "cells": ("rows",),
    "framed": ("rows",),
    "rooms": ("rows",),
    "row_clues": ("list",),
    "column_clues": ("list",),
    "row_runs": ("rows", "list"),
    "column_runs": ("rows", "list"),
    "lines": ("list", "map"),
    "pairs": ("list", "map"),
    "groups": ("list", "map"),
    "shapes": ("list",),
}
CHECK = {
    "that": "A condition that valid data meets.",
    "signs": "The signs that the rows of `of` may hold, as a text or a collection.",
    "of": "The name of the data that is checked.",
    "within": "The cells of `of` in which another sign matters; elsewhere it gets only a warning.",
    "at": "The cell of `of` to point at when the condition fails.",
    "message": "What to say when the check fails.",
    "warn": "`true` if data that fails is still answered, with a warning.",
}
ADDRESS = {
    "genre": "The genre's name in an address, or a list of its names. The first is written.",
    "parts": "The parts of the address's body, in order.",
    "variants": "What each flag would change in the rules. An address that has one is refused.",
    "ignored": "The flags that change only the picture.",
}
ADDRESS_PART = {
    "cells": "The grid that gets a value for each cell.",
    "frame": "The grid whose outer rows and columns get the clues around the board.",
    "heads": "The grid that gets a top row and a left column of halved cells.",
    "borders": "The grid that gets the name of its room on each cell.",
    "by_room": "The grid that gets a value for each room.",
    "outside": "The two lists that get a clue for each column, and for each row.",
    "stacks": "The two lists that get a list of clues for each column, and for each row.",
    "count": "The data that gets a decimal number.",
    "shapes": "The list that gets a drawing of each piece of the bank.",
    "lengths": "The list that gets the length of each piece of the bank.",
    "presets": "The pieces of each standard bank, by its letter.",
    "code": "How the values are written; default `numbers`.",
    "signs": "The code's value for each of the rulebook's signs that differs from it.",
    "letters": "`true` if the rulebook takes letters from A for the numbers from 10.",
    "optional": "`true` if the part is left out when it is empty.",
}
STATE = {
    "start": "The start value.",
    "starts": "Several start values; every combination is a start.",
    "in": "A promise about the value, or about each item in it.",
}
MOVE = {
    "for": "Comprehension clauses; there is one move for each binding.",
    "let": "Local names, in order.",
    "if": "The condition; tested before `let` if written above it.",
    "chance": "Comprehension clauses; one binding is drawn at random, once the move is chosen.",
    "weight": "How likely an outcome is beside the others: an integer, 0 or more; default 1.",
    "then": "Assignments, all computed from the old state; or a list of phases, which run in order.",
    "cost": "An integer, 0 or more; default 1.",
    "score": "An integer that the move adds to the score; default 0.",
    "label": "The move's text in answers and replays.",
    "says": "The move in a sentence for players. An expression in braces is filled in.",
    "key": "The key that makes the move on a published page: a letter, a digit or other sign, or `space`.",
    "tap": "The cells on which a tap makes the move, on a published page.",
    "drag": "Two groups of cells: a drag from the first to the second makes the move, on a published page.",
}
GOAL = {
    "that": "The condition.",
    "says": "The goal in a sentence for players. An expression in braces is filled in.",
}
PHASE = {
    "for": "Comprehension clauses; the phase runs once for each binding.",
    "while": "The phase runs again and again while this holds. With `for`, the loop ends when it fails.",
    "if": "The phase, or this turn of it, is skipped unless this holds.",
    "let": "Local names, in order.",
    "then": "Assignments, all computed from the state so far; or a list of phases.",
    "cost": "An integer, 0 or more, that each turn adds to the move's cost.",
    "score": "An integer that each turn adds to the move's score.",
}
LONG_PHASE = ("then", "for", "while", "if")  # a phase with none of these is a map of assignments
LOSS = {
    "if": "A condition on a state.",
    "message": "What to tell the player; by default, the entry's name.",
}
GAME = {
    "players": "The two players; default `[first, second]`.",
    "turn": "The player to move in a state. Without it, the players take turns.",
    "winner": "The player who has won in a state, or null.",
    "won": "A condition on a state: the player to move has won.",
    "lost": "A condition on a state: the player to move has lost.",
    "drawn": "A condition on a state: the game is drawn.",
    "stuck": "`loss` (the default), `win` or `draw` for a player with no move, or an expression that gives one.",
}
VARIABLE = {
    "for": "Comprehension clauses that index a family of variables.",
    "in": "The domain.",
    "called": "What players call the variable. An expression in braces is filled in, and may use the names of `for`.",
    "words": "What players call each value: a map from values, or a list for 0, 1 and so on.",
    "says": "What the domain allows, in a sentence for players. It may use the names of `for`, in braces.",
}
CONSTRAINT = {
    "for": "Comprehension clauses; the condition holds for each binding.",
    "that": "The condition.",
    "says": "The rule in a sentence for players. An expression in braces is filled in, and may use the names of `for`.",
    "breaks_symmetry": "`true` if it only picks one of several equally good solutions. It then does not bind a player.",
}
JUDGE = {
    "url": "The problem's page.",
    "time": "The judge's limit on time for one input, such as `2 s` or `500 ms`.",
    "memory": "The judge's limit on memory, such as `256 MB`.",
    "first": "Names read once, at the start.",
    "read": "Names read for each case, in order.",
    "cases": "How many cases there are.",
    "until": "A condition that ends the input, or `end`.",
    "end": "The words that end the input, where a case would begin.",
    "print": "What to print for each case.",
    "keep": "Named values of each case, for `last`.",
    "last": "What to print after the last case. Each name under `keep` is here a list, with an item for each case.",
    "between": "A line of text printed between cases.",
}
