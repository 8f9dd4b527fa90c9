"""All that tuisig changes about how numba compiles and caches. It holds for tuisig's own functions alone."""

import gc
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba.core import lowering, types
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

_CONFIG_LOCK = threading.Lock()
_SMALL_INTEGERS = (types.int8, types.int16, types.int32, types.uint8, types.uint16, types.uint32)


class _ShortLoops(lowering.Lower):
    """The kernels' loops mostly turn one to five times. Unrolled for long trips, they run and compile slower."""

    def post_lower(self) -> None:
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


class _UnoptimisedLibrary(JITCodeLibrary):
    """Holds a part of a kernel until it is linked, so that it is optimised once and not at each level of calls."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@register_pass(mutates_CFG=True, analysis_only=False)
class _KernelLowering(NativeLowering):
    _name = "tuisig_kernel_lowering"
    lowering_class = _ShortLoops


@register_pass(mutates_CFG=True, analysis_only=False)
class _PartLowering(_KernelLowering):
    _name = "tuisig_part_lowering"

    def run_pass(self, state: Any) -> bool:
        state.library = _UnoptimisedLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.flags.no_compile = state.flags.no_cpython_wrapper = True
        super().run_pass(state)
        # numba looks a callee up by its entry point, which must be a builtin. Any of its own will do.
        state.cr = state.cr._replace(cfunc=object().__sizeof__)
        state.targetctx.insert_user_function(state.cr.cfunc, state.cr.fndesc, [state.library])
        return True


class KernelCompiler(CompilerBase):
    lowering_pass: Any = _KernelLowering

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [(self.lowering_pass if p is NativeLowering else p, about) for p, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        """Compiling makes a great many objects that stay, and collecting among them would only add to the wait."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if was_collecting:
                gc.enable()


class PartCompiler(KernelCompiler):
    """What it compiles can be called from kernels, and not from Python."""

    lowering_pass = _PartLowering


class Part(CPUDispatcher):
    """Takes every whole number as an int64, so that it is not compiled again for each constant and each width."""

    def get_call_template(self, kinds: Any, named: Any) -> Any:
        plain = map(unliteral, kinds)
        widened = (types.int64 if kind in _SMALL_INTEGERS else kind for kind in plain)
        return super().get_call_template(tuple(widened), named)


class _MendingCache(FunctionCache):
    """A file that a full disk or a crash has cut short costs one more compile, and nothing else."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Not `load_overload`, which first imports all that numba can compile, for a third of a second.
            return self._load_overload(signature, context)
        except Exception:  # unpickling can raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, data)


def cache_in(folder: Path, compiled: Any) -> None:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        with _CONFIG_LOCK:
            users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                compiled._cache = _MendingCache(compiled.py_func)
            finally:
                numba.config.CACHE_DIR = users_folder


def native_address(compiled: Any, kinds: tuple[Any, ...]) -> int:
    """Of the function behind the wrapper that Python calls."""
    compiled.compile(kinds)
    result = compiled.overloads[kinds]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


@intrinsic
def call_kernel(_: Any, address: Any, first: Any, second: Any, third: Any) -> Any:
    """Calls a kernel that takes three whole numbers or addresses, and returns a bool."""
    kinds = (types.int64,) * 3

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convention = context.call_conv
        function = builder.inttoptr(values[0], convention.get_function_type(types.boolean, kinds).as_pointer())
        status, result = convention.call_function(builder, function, types.boolean, kinds, values[1:])
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return result

    return types.boolean(types.int64, *kinds), build
