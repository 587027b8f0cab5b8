"""One run of compiled code, with Python serving its requests. `runtime/host.hpp` is the other end."""

import ctypes
from collections.abc import Callable, Iterator
from enum import IntEnum

from solver.base.limits import Run, current, on_tick
from solver.core import types
from solver.core.attributes import attribute
from solver.core.evaluator.evaluator import FAILURES
from solver.core.table import OPERATIONS
from solver.core.typed import Callback, Input
from solver.engines.interface import CannotAnswer
from solver.engines.native.cpp_source import CppSource
from solver.engines.native.wire import Message, NotAsBits, OtherGrids, TooWide, Wire
from solver.values.base import Value, order

Request = IntEnum("Request", "poll room spare_room input call order result blame print estimate words", start=0)
Reply = IntEnum("Reply", "done refused stop", start=0)
Status = IntEnum(
    "Status", "done failed stopped needs_wide_letters needs_general_sets needs_any_grids out_of_memory", start=0
)
_Serve = ctypes.CFUNCTYPE(ctypes.c_int64)
_TWO_OBJECTS = types.tuple_of(types.Type("object"), types.Type("object"))


class _Exchange(ctypes.Structure):
    _fields_ = (
        ("serve", _Serve),
        ("request", ctypes.c_int64),
        ("number", ctypes.c_int64),
        ("data", ctypes.c_void_p),
        ("size", ctypes.c_int64),
        ("visited", ctypes.c_int64),
        ("why", ctypes.c_char_p),
        ("site", ctypes.c_int64),
    )


class NativeFallback(CannotAnswer):
    """Python must take over. `blamed` is what was being worked out, and the state that it was for."""

    def __init__(self, why: str, blamed: tuple[int, Value] | None = None) -> None:
        super().__init__(why)
        self.blamed = blamed


class Library:
    """A loaded copy of compiled code. Its global variables let it do one run at a time."""

    def __init__(self, code: ctypes.CDLL) -> None:
        self.code = code
        code.shared_exchange.restype = ctypes.c_void_p
        self.exchange = _Exchange.from_address(code.shared_exchange())


class LibraryCall:
    """One call of an entry.

    `supply` gives an input's bytes, or None if it has no value. `on_print` takes a judge's case and position.
    """

    def __init__(
        self,
        source: CppSource,
        wire: Wire,
        run: Run,
        supply: Callable[[Input], bytes | None],
        encode: Callable[[Callback, Value], bytes],
        on_print: Callable[[Message, int], None] | None = None,
    ) -> None:
        self._source = source
        self._wire = wire
        self._run = run
        self._supply = supply
        self._encode = encode
        self._on_print = on_print
        self._lent: list[bytes | None] = []
        self._result: Message | None = None
        self._blamed: tuple[int, Value] | None = None
        self._stopped_by: BaseException | None = None

    def run(self, library: Library, entry: int) -> Message:
        exchange, server = library.exchange, self._serving(library.exchange)
        next(server)
        exchange.serve, exchange.visited = _Serve(server.__next__), 0
        status = library.code[f"entry_{entry}"]() if entry else library.code.entry_0()
        self._run.visited = exchange.visited
        if stopped_by := self._stopped_by:
            self._stopped_by = None
            raise stopped_by
        if status == Status.needs_wide_letters:
            raise TooWide
        if status == Status.needs_general_sets:
            raise NotAsBits
        if status == Status.needs_any_grids:
            raise OtherGrids
        if status == Status.out_of_memory:
            raise MemoryError
        if self._result is None:
            raise NativeFallback(self._why(exchange), self._blamed)
        return self._result

    def _why(self, exchange: _Exchange) -> str:
        if exchange.site < 0:
            return str(exchange.why.decode())
        failure = self._source.failures[exchange.site]
        return f"{failure.site.place}: {failure.why}" if failure.site else failure.why

    def _serving(self, exchange: _Exchange) -> Iterator[int]:
        """Serves requests. As a generator, it has even Ctrl-C raised inside its `try`; ctypes would only print it."""
        reply: bytes | None = b""
        try:
            while True:
                if reply:
                    exchange.data = ctypes.cast(ctypes.c_char_p(reply), ctypes.c_void_p)
                yield Reply.refused if reply is None else Reply.done
                self._run.visited = exchange.visited
                reply = self._reply(exchange)
        except GeneratorExit:
            return
        except BaseException as error:
            self._stopped_by = error
        yield Reply.stop

    def _reply(self, exchange: _Exchange) -> bytes | None:
        request, number, source = exchange.request, exchange.number, self._source
        if request == Request.input:
            self._lent.append(self._supply(source.inputs[number]))
            return self._lent[-1]
        if request == Request.estimate:
            self._run.rests_on_estimate = True
            return b""
        if request <= Request.spare_room:
            limits = current()
            limits.check()
            if act := on_tick.get():
                act()
            if number and number > limits.free_memory():
                if request == Request.room:
                    raise limits.out_of_memory()
                return None
            return b""
        message = Message(self._wire, bytes((ctypes.c_char * exchange.size).from_address(exchange.data or 0)))
        match request:
            case Request.result:
                self._result = message
            case Request.call:
                return self._called(source.callbacks[number], message)
            case Request.words:
                self._lent.append(self._wire.encode(types.TEXT, message.read(types.LEXICON)._joined(number)))
                return self._lent[-1]
            case Request.order:
                one, other = map(order, message.read(_TWO_OBJECTS))
                sign = -1 if one < other else 1
                return self._wire.encode(types.INT, 0 if one == other else sign)
            case Request.blame if source.state:
                self._blamed = number, message.read(source.state)
            case Request.print if self._on_print:
                self._on_print(message, number)
        return b""

    def _called(self, callback: Callback, message: Message) -> bytes | None:
        name, given = callback.operation, [message.read(each.type) for each in callback.arguments]
        try:
            found: Value = attribute(given.pop(0), name.strip(".()")) if name[0] == "." else OPERATIONS[name].run
            if name[0] != "." or name[-1] == ")":
                placed = len(given) - len(callback.keywords)
                found = found(*given[:placed], **dict(zip(callback.keywords, given[placed:], strict=True)))
        except FAILURES:
            return None
        return self._encode(callback, found)
