"""Python files of the user's: reads them without running them, and says where they went wrong."""

import ast
import inspect
import io
import linecache
import sys
import textwrap
import tokenize
import traceback
import types
from collections.abc import Callable, Iterable
from typing import Any

from tuisig.core.files import File
from tuisig.core.keys import printable
from tuisig.core.values import digest
from tuisig.errors import InputError

MOST_BYTES = 10**6


def mistake(file: File, line: int | None, message: str) -> InputError:
    """Quotes the line, since a function from a notebook has no file to look it up in."""
    lines = file.data.decode(errors="replace").splitlines()
    quoted = f"\n    {printable(lines[line - 1]).lstrip(chr(0xFEFF))}" if line and line <= len(lines) else ""
    return InputError(f"{file.path}{f', line {line}' if line else ''}: {message}{quoted}")


def parse(file: File) -> ast.Module:
    try:
        with io.BytesIO(file.data) as data:
            text = file.data.decode(tokenize.detect_encoding(data.readline)[0])
        tree = ast.parse(text, str(file.path))
        compile(tree, str(file.path), "exec")  # which finds more mistakes, and runs nothing
    except SyntaxError as error:
        raise mistake(file, error.lineno, f"not valid Python: {error.msg}.") from None
    except (ValueError, RecursionError) as error:
        raise mistake(file, None, f"not valid Python in UTF-8: {error}.") from None
    return tree


def meaning(tree: ast.Module) -> str:
    """A digest that comments, docstrings and layout do not change, nor the version of Python."""

    def shape(node: Any) -> Any:
        if isinstance(node, list):
            return [shape(item) for item in node if not _is_docstring(item)]
        if not isinstance(node, ast.AST):
            return repr(node)
        parts = {name: shape(part) for name, part in ast.iter_fields(node) if part is not None and part != []}
        return [type(node).__name__, parts]

    return digest(shape(tree))


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def execute(file: File, tree: ast.Module) -> dict[str, Any]:
    """Runs the file, which needs the user's consent, and returns what it defines."""
    module = types.ModuleType(f"tuisig_own_{file.path.stem}")
    module.__file__ = str(file.path)
    sys.modules[module.__name__] = module  # where dataclasses look for it
    namespace = vars(module)
    try:
        exec(compile(tree, str(file.path), "exec"), namespace)
    except (Exception, SystemExit) as error:
        raise raised(file, error) from None
    return namespace


def raised(file: File, error: BaseException, when: str = "") -> InputError:
    """The error, at the last line of the user's file that it passed through."""
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == str(file.path)
    ]
    cause = ": ".join(filter(None, [type(error).__name__, printable(str(error)).rstrip(".")]))
    return mistake(file, lines[-1] if lines else None, f"{cause}{when}.")


def source_of(functions: Iterable[Callable[..., Any]], name: str = "") -> bytes:
    """A file that stands alone, with the functions and the modules, constants and functions that they use.

    With a name, the one function goes by that. The functions that they use are made private.
    """
    head: dict[str, str] = {}
    bodies: dict[Any, ast.FunctionDef] = {}

    def add(function: Any, new_name: str) -> str:
        function = getattr(function, "py_func", function)  # from under numba's decorator
        if function not in bodies:
            body = bodies[function] = _definition(function)
            body.name, body.decorator_list, body.returns = new_name, [], None
            for argument in ast.walk(body.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            body.args.defaults = [_literal(function, "a default", value) for value in function.__defaults__ or ()]
            named = function.__kwdefaults__ or {}
            body.args.kw_defaults = [
                _literal(function, "a default", named[argument.arg]) if argument.arg in named else None
                for argument in body.args.kwonlyargs
            ]
            outside = _outside_names(function)
            for node in ast.walk(body):
                if isinstance(node, ast.Name) and node.id in outside:
                    node.id = bring_in(function, node.id, outside[node.id])
        return bodies[function].name

    def bring_in(function: Any, known_as: str, value: Any) -> str:
        """Returns the name that the file knows it by."""
        if isinstance(value, types.ModuleType):
            line = f"import {value.__name__}" + ("" if value.__name__ == known_as else f" as {known_as}")
        elif getattr(getattr(value, "py_func", value), "__globals__", None) is function.__globals__:
            return add(value, f"_{known_as.lstrip('_')}")
        elif callable(value) and getattr(value, "__module__", None) and hasattr(value, "__name__"):
            line = f"from {value.__module__} import {value.__name__} as {known_as}"
        else:
            line = f"{known_as} = {ast.unparse(_literal(function, known_as, value))}"
        if head.setdefault(known_as, line) != line:
            raise InputError(f"The functions use two values under the one name {known_as}. Rename one.")
        return known_as

    for function in functions:
        add(function, name or getattr(function, "__name__", ""))
    return "\n\n".join(["\n".join(head.values()), *map(ast.unparse, bodies.values())]).lstrip().encode() + b"\n"


def _definition(function: Any) -> ast.FunctionDef:
    try:
        linecache.checkcache(function.__code__.co_filename)
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (AttributeError, OSError, TypeError, SyntaxError):
        definition = None
    if not isinstance(definition, ast.FunctionDef) or definition.name != function.__code__.co_name:
        raise InputError(
            f"The source of {getattr(function, '__name__', function)!r} cannot be kept with the results. "
            "Write it with def, in a file or a notebook."
        )
    return definition


def _outside_names(function: Any) -> dict[str, Any]:
    def names(code: types.CodeType) -> set[str]:
        inner = (names(constant) for constant in code.co_consts if isinstance(constant, types.CodeType))
        return set(code.co_names).union(*inner) - set(code.co_varnames)

    cells = (cell.cell_contents for cell in function.__closure__ or ())
    found = {name: function.__globals__[name] for name in names(function.__code__) if name in function.__globals__}
    return found | dict(zip(function.__code__.co_freevars, cells, strict=True))


def _literal(function: Any, what: str, value: Any) -> ast.expr:
    text = repr(value.item() if getattr(value, "shape", None) == () else value)
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        raise InputError(
            f"{function.__name__} uses {what}, which cannot be kept with the results. "
            "From outside, it may use only modules, functions, and plain values such as numbers."
        ) from None
    return ast.parse(text, mode="eval").body
