"""Arithmetic on values that a kernel will compute: one number, or one in each lane."""

from functools import reduce
from typing import Any, NoReturn, TypeAlias

from llvmlite import ir

# The same on every processor, so that a seed deals the same cards on all of them.
LANES = 16

Type: TypeAlias = Any  # llvmlite has no annotations
Number: TypeAlias = "Value | float"

BYTE, SHORT, INT, LONG = (ir.IntType(bits) for bits in (8, 16, 32, 64))
HALF, FLOAT, REAL = ir.HalfType(), ir.FloatType(), ir.DoubleType()
_REALS = (HALF, FLOAT, REAL)


def lanes_of(kind: Type, count: int = LANES) -> Type:
    return ir.VectorType(kind, count)


class Value:
    """Whole numbers compare with their sign and shift without it. `~` negates a comparison."""

    def __init__(self, builder: Any, raw: Any) -> None:
        self.builder = builder
        self.raw = raw
        self.in_lanes = isinstance(raw.type, ir.VectorType)
        self.kind: Type = raw.type.element if self.in_lanes else raw.type
        self.is_real = self.kind in _REALS

    def to(self, kind: Type) -> "Value":
        """As another kind of number. A comparison becomes 0 or 1."""
        builder, wanted = self.builder, lanes_of(kind) if self.in_lanes else kind
        if kind == self.kind:
            return self
        if self.is_real and kind in _REALS:
            wider = _REALS.index(kind) > _REALS.index(self.kind)
            return self._new((builder.fpext if wider else builder.fptrunc)(self.raw, wanted))
        if self.is_real or kind in _REALS:
            return self._new((builder.fptosi if self.is_real else builder.sitofp)(self.raw, wanted))
        convert = builder.zext if kind.width > self.kind.width else builder.trunc
        return self._new(convert(self.raw, wanted))

    def shuffled(self, other: "Value", picks: list[int]) -> "Value":
        """Lanes picked by number from this value's, and then `other`'s."""
        numbers = lanes_of(INT, len(picks))(picks)
        return self._new(self.builder.shuffle_vector(self.raw, other.raw, numbers))

    def spread(self) -> "Value":
        """The same number in every lane."""
        if self.in_lanes:
            return self
        empty = lanes_of(self.kind)(None)
        first = self.builder.insert_element(empty, self.raw, INT(0))
        return self._new(self.builder.shuffle_vector(first, empty, lanes_of(INT)(None)))

    def bits_set(self) -> "Value":
        return self._intrinsic("ctpop", self.raw)

    def anywhere(self) -> "Value":
        """Whether a comparison holds in any lane."""
        return self._new(self.builder.bitcast(self.raw, ir.IntType(LANES))) != 0

    def __and__(self, other: Number) -> "Value":
        return self._apply("and_", other)

    def __or__(self, other: Number) -> "Value":
        return self._apply("or_", other)

    def __xor__(self, other: Number) -> "Value":
        return self._apply("xor", other)

    def __lshift__(self, other: Number) -> "Value":
        return self._apply("shl", other)

    def __rlshift__(self, other: int) -> "Value":
        return self.like(other) << self

    def __rshift__(self, other: Number) -> "Value":
        return self._apply("lshr", other)

    def __add__(self, other: Number) -> "Value":
        return self._arithmetic("add", other)

    def __sub__(self, other: Number) -> "Value":
        return self._arithmetic("sub", other)

    def __rsub__(self, other: int) -> "Value":
        return self.like(other) - self

    def __mul__(self, other: Number) -> "Value":
        return self._arithmetic("mul", other)

    def __truediv__(self, other: Number) -> "Value":
        return self._apply("fdiv", other)

    def __neg__(self) -> "Value":
        return 0 - self

    def __invert__(self) -> "Value":
        return self ^ -1

    def __eq__(self, other: Number) -> "Value":  # type: ignore[override]
        return self._compare("==", other)

    def __ne__(self, other: Number) -> "Value":  # type: ignore[override]
        return self._compare("!=", other)

    def __lt__(self, other: Number) -> "Value":
        return self._compare("<", other)

    def __gt__(self, other: Number) -> "Value":
        return self._compare(">", other)

    def __ge__(self, other: Number) -> "Value":
        return self._compare(">=", other)

    def __bool__(self) -> NoReturn:
        raise TypeError("a value isn't known until the kernel runs: use `where`")

    def like(self, other: Number) -> "Value":
        """`other` with this value's kind, and in lanes if this is."""
        value = other if isinstance(other, Value) else self._new(self.kind(other))
        return value.spread() if self.in_lanes else value

    def _with(self, other: Number) -> tuple[Any, Any]:
        right = self.like(other)
        return right.like(self).raw, right.raw

    def _apply(self, operation: str, other: Number) -> "Value":
        return self._new(getattr(self.builder, operation)(*self._with(other)))

    def _arithmetic(self, operation: str, other: Number) -> "Value":
        if self.kind != FLOAT:
            return self._apply("f" * self.is_real + operation, other)
        # A multiplication may be fused with an addition. Doubles round alike on every processor.
        fused = getattr(self.builder, "f" + operation)(*self._with(other), flags=["contract"])
        return self._new(fused)

    def _compare(self, how: str, other: Number) -> "Value":
        compare = self.builder.fcmp_ordered if self.is_real else self.builder.icmp_signed
        return self._new(compare(how, *self._with(other)))

    def _intrinsic(self, name: str, *raws: Any) -> "Value":
        kind, module = raws[0].type, self.builder.module
        shape = f"v{LANES}" * isinstance(kind, ir.VectorType)
        name = f"llvm.{name}.{shape}{self.kind}"
        function = module.globals.get(name) or ir.Function(
            module, ir.FunctionType(kind, [kind] * len(raws)), name
        )
        return self._new(self.builder.call(function, raws))

    def _new(self, raw: Any) -> "Value":
        return Value(self.builder, raw)


def where(test: Value, yes: Number, no: Number) -> Value:
    """`yes` in the lanes where `test` holds, and `no` in the rest. Two plain numbers are shorts."""
    known = [one for one in (yes, no) if isinstance(one, Value)] or [test._new(SHORT(0))]
    model = known[0].spread() if any(one.in_lanes for one in (test, *known)) else known[0]
    return test._new(test.builder.select(test.raw, model.like(yes).raw, model.like(no).raw))


def first_of(*cases: tuple[Value, Number], otherwise: Number) -> Value:
    """In each lane, the number that goes with the first test that holds."""
    (test, number), *rest = cases
    return where(test, number, first_of(*rest, otherwise=otherwise) if rest else otherwise)


def greatest(first: Value, *others: Number) -> Value:
    if first.is_real:
        return reduce(lambda a, b: where(a > b, a, b), others, first)
    return reduce(lambda a, b: a._intrinsic("smax", *a._with(b)), others, first)


def least(first: Value, *others: Number) -> Value:
    if first.is_real:
        return reduce(lambda a, b: where(a < b, a, b), others, first)
    return reduce(lambda a, b: a._intrinsic("smin", *a._with(b)), others, first)
