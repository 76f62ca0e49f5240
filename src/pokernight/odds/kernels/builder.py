"""Writing a kernel: its arguments, its memory, its loops and its branches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from llvmlite.binding import get_process_triple

from pokernight.odds.kernels.values import BYTE, INT, LANES, LONG, Number, Type, Value, lanes_of

ENTRY = "kernel"
_FLUSH_TO_ZERO = 0x8040
# Every kernel takes the address of its arguments, which are 64 bits each, and returns nothing.
_SIGNATURE = ir.FunctionType(ir.VoidType(), [ir.PointerType()])


class Array:
    """Memory that holds numbers of one kind, or rows of them with one for each lane."""

    def __init__(self, builder: Any, address: Any, kind: Type) -> None:
        self._builder = builder
        self._address = address
        self._kind = kind

    def __getitem__(self, at: Number) -> Value:
        raw = self._builder.load(self._place(at), typ=self._kind, align=1)
        return Value(self._builder, raw)

    def __setitem__(self, at: Number, number: Number) -> None:
        model = Value(self._builder, self._kind(None))
        self._builder.store(model.like(number).raw, self._place(at), align=1)

    def starting(self, at: Number) -> "Array":
        """The same memory from this item on."""
        return Array(self._builder, self._place(at), self._kind)

    def read_as(self, kind: Type) -> "Array":
        return Array(self._builder, self._address, kind)

    def lane_by_lane(self) -> "Array":
        """The same memory as single numbers: lane `i` of row `r` is at `r * LANES + i`."""
        return self.read_as(self._kind.element)

    def columns(self, block: Value, count: int) -> list[Value]:
        """Of a table of bytes `count` wide, one block of rows: each column, in lanes."""
        kind = ir.VectorType(BYTE, LANES * count)
        rows = self.read_as(BYTE)._place(block * (LANES * count))
        table = self._builder.load(rows, typ=kind, align=1)
        picks = (lanes_of(INT)(list(range(at, LANES * count, count))) for at in range(count))
        return [Value(self._builder, self._builder.shuffle_vector(table, table, p)) for p in picks]

    def _place(self, at: Number) -> Any:
        index = at.to(LONG).raw if isinstance(at, Value) else LONG(at)
        return self._builder.gep(self._address, [index], source_etype=self._kind)


class Code:
    """One kernel being written. Arguments are taken in the order in which they are asked for."""

    def __init__(self) -> None:
        self.module = ir.Module()
        function = ir.Function(self.module, _SIGNATURE, ENTRY)
        function.attributes.add("nounwind")
        self._setup = ir.IRBuilder(function.append_basic_block())
        self._body = function.append_basic_block()
        self._builder = ir.IRBuilder(self._body)
        self._arguments = Array(self._builder, function.args[0], LONG)
        self._taken = 0

    def number(self) -> Value:
        """The next argument."""
        self._taken += 1
        return self._arguments[self._taken - 1]

    def array(self, kind: Type) -> Array:
        """The next argument, which is the address of an array."""
        return self.array_at(self.number(), kind)

    def array_at(self, address: Value, kind: Type) -> Array:
        return Array(self._builder, self._pointer(address), kind)

    def scratch(self, kind: Type, size: int) -> Array:
        address = self._setup.alloca(kind, size=INT(size))
        address.type = ir.PointerType()
        return Array(self._builder, address, kind)

    def variable(self, first: Value) -> Array:
        """A value that a loop can change, as item 0."""
        cell = self.scratch(first.raw.type, 1)
        cell[0] = first
        return cell

    def constants(self, numbers: Sequence[int]) -> Array:
        kind = ir.ArrayType(BYTE, len(numbers))
        table = ir.GlobalVariable(self.module, kind, self.module.get_unique_name("table"))
        table.initializer, table.linkage, table.global_constant = kind(numbers), "private", True
        table.type = ir.PointerType()
        return Array(self._builder, table, BYTE)

    def lanes(self, kind: Type, number: int) -> Value:
        return Value(self._builder, kind(number)).spread()

    def lane_numbers(self) -> Value:
        return Value(self._builder, lanes_of(INT)(list(range(LANES))))

    def range(self, stop: Number, start: Number = 0) -> Iterator[Value]:
        """A loop in the kernel: the body of `for at in code.range(n)` is written once."""
        counter = self.variable(Value(self._builder, LONG(0)) + start)
        with self.repeat(lambda: counter[0] < stop):
            at = counter[0]
            yield at
            counter[0] = at + 1

    @contextmanager
    def repeat(self, condition: Callable[[], Value]) -> Iterator[None]:
        """A loop that runs for as long as the condition holds."""
        builder = self._builder
        test, body, after = (builder.append_basic_block() for _ in range(3))
        builder.branch(test)
        builder.position_at_end(test)
        builder.cbranch(condition().raw, body, after)
        builder.position_at_end(body)
        yield
        builder.branch(test)
        builder.position_at_end(after)

    @contextmanager
    def when(self, test: Value) -> Iterator[None]:
        with self._builder.if_then(test.raw):
            yield

    @contextmanager
    def without_denormals(self) -> Iterator[None]:
        """Count the very smallest floats as zero, since x86 processors are slow with them."""
        if not get_process_triple().startswith("x86"):
            yield
            return
        signature = ir.FunctionType(ir.VoidType(), [ir.PointerType()])
        save, load = (
            ir.Function(self.module, signature, f"llvm.x86.sse.{n}mxcsr") for n in ("st", "ld")
        )
        before, during = self.scratch(INT, 1), self.scratch(INT, 1)
        self._builder.call(save, [before._address])
        during[0] = before[0] | _FLUSH_TO_ZERO
        self._builder.call(load, [during._address])
        yield
        self._builder.call(load, [before._address])

    def call(self, kernel: Value, arguments: Value) -> None:
        """Run another kernel. Both are addresses."""
        function = self._builder.inttoptr(kernel.raw, _SIGNATURE.as_pointer())
        self._builder.call(function, [self._pointer(arguments)])

    def finish(self) -> str:
        self._setup.branch(self._body)
        self._builder.ret_void()
        return str(self.module)

    def _pointer(self, address: Value) -> Any:
        return self._builder.inttoptr(address.raw, ir.PointerType())
