"""Four floats that numba keeps in one vector register.

numba vectorises only long loops by itself, and a population has ten oscillators. LLVM lowers these
operations to whatever the processor has. `Lanes` take +, − and * with each other and with floats.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

WIDTH = 4
VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
Lanes = Any
"""In annotations. Such a value exists only inside a kernel."""
intrinsic: Any = extending.intrinsic
"""numba's annotations do not know that callers leave out an intrinsic's first argument."""


class LanesType(types.Type):
    pass


LANES = LanesType("lanes")
register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


def as_vector(builder: Any, value: Any) -> Any:
    if value.type == VECTOR:
        return value
    vector = VECTOR(ir.Undefined)
    for lane in range(WIDTH):
        vector = builder.insert_element(vector, value, cgutils.int32_t(lane))
    return vector


def address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of `array[index]`: the first two arguments are a C-ordered array and a tuple one axis short."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    index = [*cgutils.unpack_tuple(builder, arguments[1]), cgutils.intp_t(0)]
    return builder.bitcast(
        cgutils.get_item_pointer(context, builder, kind, array, index), VECTOR.as_pointer()
    )


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """`array[index]`, where the last axis has WIDTH entries."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(address(context, builder, signature, arguments), align=8)

    return LANES(array, index), build


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`array[index] = lanes`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], address(context, builder, signature, arguments), align=8)

    return types.void(array, index, LANES), build


@intrinsic
def filled(typing: Any, value: Any) -> Any:
    """The same float in each lane."""
    return LANES(types.float64), lambda context, builder, signature, arguments: as_vector(
        builder, arguments[0]
    )


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    """The sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        a, b, c, d = (builder.extract_element(arguments[0], cgutils.int32_t(lane)) for lane in range(WIDTH))
        return builder.fadd(builder.fadd(a, c), builder.fadd(b, d))

    return types.float64(LANES), build


def define(symbol: Any, in_place: Any, instruction: str) -> None:
    """Make an operator an LLVM instruction. A product may fuse with a sum, but nothing is reordered."""

    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            vectors = (as_vector(builder, argument) for argument in arguments)
            return getattr(builder, instruction)(*vectors, flags=("contract",))

        return LANES(left, right), build

    def choose(left: Any, right: Any) -> Any:
        return (lambda left, right: apply(left, right)) if LANES in (left, right) else None

    overload(symbol, strict=False)(choose)
    overload(in_place, strict=False)(choose)


define(operator.add, operator.iadd, "fadd")
define(operator.sub, operator.isub, "fsub")
define(operator.mul, operator.imul, "fmul")
