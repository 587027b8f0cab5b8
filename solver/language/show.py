"""Reading the `show` key: a legend, a choice of what pictures draw, and layers of marks to put on the board."""

from collections.abc import Iterator, Mapping

from yaml import Node, SequenceNode

from solver.base.errors import PuzzleError, raise_all, suggest
from solver.core.tree import Apply, Global
from solver.language.documents import Document, built_in_folder
from solver.language.expressions.reader import Expression, Reader
from solver.language.layers import GRIDS, LAYERS, SHOW, Layer, Show
from solver.language.legend import read_look
from solver.language.rulebook import ENGINE, EVALUATOR, Rulebook
from solver.language.yaml.source import Entry, Source, is_empty, is_null


def load_show(book: Rulebook, readers: Mapping[Document, Reader]) -> None:
    """Merges the `show` of every file into the rulebook. Raises all of its mistakes at once."""
    show, errors, written = Show(), [], dict[str, tuple[Document, Node]]()
    book.show = show
    for document in book.documents:
        if "show" in document.sections:
            node = document.sections["show"].value
            if is_null(node) and not is_empty(node):
                show.legend, show.draw, show.grid, written = {}, None, None, {}
            try:
                found = document.source.entries(node, "`show`", SHOW)
                written |= {key: (document, found[key].value) for key in (*LAYERS, "caption") if key in found}
                errors += _merge(show, book, document.source, found)
            except PuzzleError as error:
                errors.append(error)
    # A layer that divides the board may blank its signs, so it comes before any that writes on the cells.
    for name in sorted(written, key=lambda name: not (name in LAYERS and LAYERS[name].divides_board)):
        document, node = written[name]
        if not is_null(node) or is_empty(node):
            # A built-in rulebook's layers must not stop a puzzle that changes its rules.
            optional = document is not book.documents[-1] and document.source.folder == built_in_folder()
            layer, faults = _layer(book, readers[document], name, node, optional)
            if not faults:
                show.layers[name] = layer
            elif not optional:
                errors += faults
    show.caption = show.layers.pop("caption", None)
    show.layers |= _maze_walls(book, show)
    raise_all(errors)


def _layer(book: Rulebook, reader: Reader, name: str, node: Node, optional: bool) -> tuple[Layer, list[PuzzleError]]:
    known = len(reader.errors)
    expression = reader.expression(node)
    faults, reader.errors[known:] = reader.errors[known:], []
    reached = book.reach(expression.names)
    if reached & {ENGINE, EVALUATOR}:
        mend = "name the variables themselves: it is drawn for each state or solution"
        faults.append(PuzzleError(f"`{name}` cannot use the answer to a query", expression.place, mend))
    return Layer(name, expression, reached & {*book.state, *book.variables}, optional), faults


def _maze_walls(book: Rulebook, show: Show) -> Iterator[tuple[str, Layer]]:
    """A name that holds a maze's walls is drawn unasked, unless `edges` or `draw` says otherwise."""
    starts = {name: variable.start for name, variable in book.state.items()}
    asked = book.reach(show.layers["edges"].expression.names) if "edges" in show.layers else frozenset()
    for name, expression in (starts | book.lets).items():
        if isinstance(expression.core, Apply) and expression.core.operation == "maze_walls":
            if name not in asked and (show.draw is None or name in show.draw):
                variables = book.varying.get(name, frozenset())
                yield "maze", Layer("edges", Expression(Global(name), expression.place), variables, optional=True)
            return


def _merge(show: Show, book: Rulebook, source: Source, found: Mapping[str, Entry]) -> list[PuzzleError]:
    errors = []
    if "grid" in found:
        show.grid = None if is_null(grid := found["grid"].value) else source.word(grid, "a kind of grid", GRIDS)
    if "legend" in found:
        if is_empty(legend := found["legend"].value) and "#" in source.after(legend):
            raise source.error(legend, "the legend is empty", "put a `#` in quotes, or YAML reads a comment")
        for key, entry in source.entries(legend, "`legend`").items():
            try:
                if is_null(entry.value) and not is_empty(entry.value):
                    show.legend.pop(key, None)
                else:
                    show.legend[key] = read_look(source, entry.value)
            except PuzzleError as error:
                errors.append(error)
    if "draw" in found:
        names = found["draw"].value
        if is_null(names):
            show.draw = None
        elif isinstance(names, SequenceNode):
            drawable = book.places.keys() - book.queries.keys() - book.parameters.keys()
            show.draw = []
            for item in names.value:
                if (name := source.word(item, "a name to draw")) in drawable:
                    show.draw.append(name)
                elif source is book.documents[-1].source:  # a puzzle may remove what its rulebook draws
                    why = f"there is no variable, let or given `{name}` to draw"
                    errors.append(source.error(item, why, suggest(name, drawable, "names")))
        else:
            errors.append(source.error(names, "`draw` takes a list of names", "write `draw: [board, at]`"))
    return errors
