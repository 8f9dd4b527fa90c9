"""Compiles a kernel with only the passes that it needs, since a user waits for it."""

import builtins
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from llvmlite import binding
from numba.core import ir, typed_passes, types, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

from tuisig.core.garbage import uncollected
from tuisig.core.numba_internals.lowering import PlainLoops

_SMALL_INTEGERS = (types.int8, types.int16, types.int32, types.uint8, types.uint16, types.uint32)


def _extreme(beats: Any) -> Any:
    @intrinsic
    def extreme(typing: Any, one: Any, other: Any) -> Any:
        kind = typing.unify_types(one, other)

        def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
            is_other = context.get_function(beats, types.boolean(kind, kind))(builder, values[::-1])
            return builder.select(is_other, *values[::-1])

        return kind(kind, kind), build

    return extreme


@intrinsic
def _whole(_: Any, number: Any) -> Any:
    return types.int64(number), lambda c, b, s, v: c.cast(b, v[0], s.args[0], types.int64)


# By name and number of arguments. numba compiles its own as whole functions, once for each type.
_BUILTINS = {("min", 2): _extreme(operator.lt), ("max", 2): _extreme(operator.gt), ("int", 1): _whole}


@register_pass(mutates_CFG=False, analysis_only=False)
class _LightBuiltins(FunctionPass):
    _name = "tuisig_light_builtins"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for call in block.find_exprs("call"):
                for callee in state.func_ir._definitions[call.func.name]:
                    if isinstance(callee, ir.Global) and callee.value is getattr(builtins, callee.name, None):
                        callee.value = _BUILTINS.get((callee.name, len(call.args)), callee.value)
        return True


class _PartLibrary(JITCodeLibrary):
    """Holds a part as it was written down, until a kernel links it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _KernelLibrary(_PartLibrary):
    """Links each part once, and optimises the whole once. numba would do both at each level of calls."""

    def finalize(self) -> None:
        module = self._final_module
        entries = {function.name for function in module.functions if not function.is_declaration}
        linked, waiting = set(), list(self._linking_libraries)
        while waiting:
            if (library := waiting.pop(0)) not in linked:
                linked.add(library)
                is_part = isinstance(library, _PartLibrary)
                module.link_in(library._final_module if is_part else library._get_module_for_linking(), preserve=True)
                waiting += library._linking_libraries if is_part else []
        for function in module.functions:
            if not function.is_declaration and function.name not in entries:
                function.linkage = binding.Linkage.internal
        builder = self._codegen._pass_builder(opt=2)  # 3 makes them no faster
        builder.getModulePassManager().run(module, builder)
        self._finalize_final_module()


@register_pass(mutates_CFG=True, analysis_only=False)
class _KernelLowering(typed_passes.NativeLowering):
    _name = "tuisig_kernel_lowering"
    lowering_class = PlainLoops
    library_class: Any = _KernelLibrary

    def run_pass(self, state: Any) -> bool:
        state.library = self.library_class(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return bool(super().run_pass(state))


@register_pass(mutates_CFG=True, analysis_only=False)
class _PartLowering(_KernelLowering):
    _name = "tuisig_part_lowering"
    library_class = _PartLibrary

    def run_pass(self, state: Any) -> bool:
        state.flags.no_compile = state.flags.no_cpython_wrapper = True
        super().run_pass(state)
        # numba looks a callee up by its entry point, which must be a builtin. Any of its own will do.
        state.cr = state.cr._replace(cfunc=object().__sizeof__)
        state.targetctx.insert_user_function(state.cr.cfunc, state.cr.fndesc, [state.library])
        return True


_FUNCTION: Any = types.Function
_find_signature = _FUNCTION.get_call_type


@cache
def _known_signature(function: Any, typing: Any, kinds: tuple[Any, ...]) -> Any:
    return _find_signature(function, typing, kinds, {})


@contextmanager
def _remembering_signatures() -> Iterator[None]:
    """numba tries all its templates on every `+` that it meets. Its lock keeps other code from compiling meanwhile."""

    def signature(function: Any, typing: Any, kinds: Any, named: Any) -> Any:
        if named:
            return _find_signature(function, typing, kinds, named)
        return _known_signature(function, typing, tuple(kinds))

    before, _FUNCTION.get_call_type = _FUNCTION.get_call_type, signature
    try:
        yield
    finally:
        _FUNCTION.get_call_type = before


class KernelCompiler(CompilerBase):
    lowering_pass: Any = _KernelLowering

    def define_pipelines(self) -> list[Any]:
        pipeline = PassManager("kernel")
        for stage in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.DeadBranchPrune,
            _LightBuiltins,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            self.lowering_pass,
            typed_passes.NoPythonBackend,
        ):
            pipeline.add_pass(stage, stage.name())
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        with uncollected(), _remembering_signatures():
            return super().compile_extra(function)


class PartCompiler(KernelCompiler):
    """What it compiles can be called from kernels, and not from Python."""

    lowering_pass = _PartLowering


class Part(CPUDispatcher):
    """Takes every whole number as an int64, so that it is not compiled again for each constant and each width."""

    def get_call_template(self, kinds: Any, named: Any) -> Any:
        plain = map(unliteral, kinds)
        widened = (types.int64 if kind in _SMALL_INTEGERS else kind for kind in plain)
        return super().get_call_template(tuple(widened), named)
