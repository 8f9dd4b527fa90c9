"""Turns numba's form of a function into LLVM's, with plainer loops than numba makes."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, lowering


class PlainLoops(lowering.Lower):
    def lower_expr(self, result: Any, expression: Any) -> Any:
        if expression.op in ("getiter", "iternext"):
            kind = self.typeof(expression.value.name)
            if kind in (types.range_state64_type, types.range_iter64_type):
                given = self.context.make_helper(self.builder, kind, self.loadvar(expression.value.name))
                made = self.context.make_helper(self.builder, result)
                (self._start_range if expression.op == "getiter" else self._step_range)(given, made)
                return made._getvalue()
        return super().lower_expr(result, expression)

    def _start_range(self, numbers: Any, iterator: Any) -> None:
        iterator.iter = cgutils.alloca_once_value(self.builder, numbers.start)
        iterator.stop, iterator.step = numbers.stop, numbers.step

    def _step_range(self, iterator: Any, turn: Any) -> None:
        """A counter and a comparison, as in C. numba's second counter and its branch stay in the machine code."""
        builder = self.builder
        turn.first = number = builder.load(iterator.iter)
        rises = builder.icmp_signed(">", iterator.step, number.type(0))
        turn.second = builder.select(rises, *(builder.icmp_signed(sign, number, iterator.stop) for sign in "<>"))
        builder.store(builder.add(number, iterator.step, flags=["nsw"]), iterator.iter)

    def pre_lower(self) -> None:
        super().pre_lower()
        self.function.attributes.update(getattr(self.func_ir.func_id.func, "llvm_attributes", ()))

    def post_lower(self) -> None:
        """The kernels' loops mostly turn one to five times. Unrolled for long trips, they run and compile slower."""
        super().post_lower()
        hint = self.module.add_metadata([ir.MetaDataString(self.module, "llvm.loop.unroll.runtime.disable")])
        order = {block: place for place, block in enumerate(self.blkmap.values())}
        for place, start in enumerate(self.blkmap.values()):
            last = self._last_blocks[start]
            if any(order.get(target, place + 1) <= place for target in last.terminator.operands):
                loop = ir.MDValue(self.module, [], name=str(len(self.module.metadata)))
                loop.operands = (loop, hint)  # LLVM knows a loop's metadata by its reference to itself
                last.terminator.set_metadata("llvm.loop", loop)

    def lower_block(self, block: Any) -> None:
        start = self.builder.block
        super().lower_block(block)
        self._last_blocks = getattr(self, "_last_blocks", {}) | {start: self.builder.block}
