"""Runs a submission's top-level code one statement at a time, and picks out its function."""

import builtins
import importlib
import marshal
import sys
from collections.abc import Callable
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PACKAGE = "submission"  # Gives `from .helper import x` something to be relative to.

# Its number, its marshalled code, and the function that it defines, which may be a method.
Statement = tuple[int, str, tuple[str, bool] | None]
# Whether the file was written for LeetCode, and its statements.
Module = tuple[bool, list[Statement]]

_STAR_IMPORTED = "typing string re collections heapq bisect copy math itertools functools operator"
_LEETCODE_NAMES: dict[str, object] = {"sys": sys}
for _module in map(importlib.import_module, _STAR_IMPORTED.split()):
    _LEETCODE_NAMES |= {k: v for k, v in vars(_module).items() if not k.startswith("_")}
for _name in [*_STAR_IMPORTED.split(), "queue", "random", "json"]:
    _LEETCODE_NAMES[_name] = importlib.import_module(_name)


class Loader:
    """Loads the entry file, and serves as the importer of the files beside it.

    A module that is given as `submission.queue` hides the standard `queue`. It does so from the
    learner's own `import` lines only, so the engine and the library keep the standard one.
    """

    def __init__(
        self,
        modules: dict[str, Module],
        on_start: Callable[[int], None],
        on_error: Callable[[int, BaseException], None],
        starter: Callable[[str], bytes | None],
    ) -> None:
        """`starter` gives the text of a module that the course provides, if there is one."""
        self._starter = starter
        self._modules = {name.removeprefix(f"{PACKAGE}."): code for name, code in modules.items()}
        self._hidden = {name for name in self._modules.keys() - modules if name in sys.modules}
        self._on_start = on_start
        self._on_error = on_error
        self._running: list[int] = []

    def load(self, entry: Module) -> Callable[..., object] | None:
        sys.meta_path.insert(0, self)
        module = sys.modules["answer"] = ModuleType("answer")
        return self._run(entry, module)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        own = name.removeprefix(f"{PACKAGE}.")
        is_folder = name == PACKAGE or any(other.startswith(f"{own}.") for other in self._modules)
        if own in self._modules or is_folder or self._starter(own) is not None:
            return ModuleSpec(name, self, is_package=is_folder)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        own = module.__name__.removeprefix(f"{PACKAGE}.")
        if (text := self._starter(own)) is not None:
            vars(module)["__file__"] = file = f"{own.replace('.', '/')}.py"
            exec(compile(text, file, "exec"), vars(module))
        if own in self._hidden:
            vars(module)["__getattr__"] = partial(_from_the_standard, module, sys.modules[own])
        self._run(self._modules.get(own, (False, [])), module)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        own = f"{PACKAGE}.{name}"
        # In queue.py itself, `import queue` can only mean the standard one.
        if name in self._hidden and not level and (globals or {}).get("__name__") != own:
            return importlib.import_module(own)
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _run(self, code: Module, module: ModuleType) -> Callable[..., object] | None:
        for_leetcode, statements = code
        names = vars(module)
        names.update(__package__=PACKAGE, __spec__=None, __file__=f"{module.__name__}.py")
        if for_leetcode or self._hidden:
            names["__builtins__"] = (_LEETCODE_NAMES if for_leetcode else {}) | vars(builtins)
        if self._hidden:
            names["__builtins__"]["__import__"] = self._import
        function = None
        for number, statement, defines in statements:
            self._running.append(number)
            self._on_start(number)
            try:
                exec(marshal.loads(statement.encode("latin-1")), names)
            except BaseException as error:
                self._on_error(number, error)
            self._running.pop()
            if defines:
                function = _pick(names, *defines) or function
        if self._running:
            self._on_start(self._running[-1])  # Back in the statement that imported this file.
        return function


class ForbiddenImport(ImportError):
    """The step must be done without this module."""


def forbid(modules: list[str], labels: list[str]) -> None:
    """Refuse these modules to the learner's files. The standard library may still use them."""

    def guarded(importer: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
        def guard(name: str, *args: Any, **named: Any) -> ModuleType:
            frame: Any = sys._getframe(1)
            frame = frame.f_back if frame.f_code is Loader._import.__code__ else frame
            wanted = args[2] if args[2:] else None
            # `from collections.abc import Iterable` gives only the names of types.
            is_harmless = wanted and (name.endswith(".abc") or wanted == ("abc",))
            is_listed = any(f"{name}.".startswith(f"{module}.") for module in modules)
            if is_listed and not is_harmless and frame.f_code.co_filename in labels:
                raise ForbiddenImport(f"this step must be done without {name}")
            return importer(name, *args, **named)

        return guard

    vars(builtins)["__import__"] = guarded(builtins.__import__)
    vars(importlib)["import_module"] = guarded(importlib.import_module)
    for name, value in list(_LEETCODE_NAMES.items()):
        if name in modules or getattr(value, "__module__", None) in modules:
            del _LEETCODE_NAMES[name]


def _from_the_standard(own: ModuleType, standard: ModuleType, name: str) -> object:
    """What the learner's module lacks, so that a stray file called string.py costs no marks."""
    if name == "__all__":
        names = [*vars(own), *getattr(standard, "__all__", vars(standard))]
        return [one for one in names if not one.startswith("_")]
    return getattr(standard, name)


def _pick(names: dict[str, Any], name: str, is_method: bool) -> Callable[..., object] | None:
    if is_method:
        solution = names.get("Solution")
        return partial(_call_method, solution, name) if hasattr(solution, name) else None
    return _bound(names[name], Solution(names)) if callable(names.get(name)) else None


def _call_method(solution: Any, name: str, *args: object) -> object:
    return getattr(solution(), name)(*args)


def _bound(function: Any, self: object) -> Any:
    code = getattr(function, "__code__", None)
    takes_self = code and code.co_argcount and code.co_varnames[0] == "self"
    return partial(function, self) if takes_self else function


class Solution:
    """The `self` of methods that were pasted without their class."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.__names = names

    def __getattr__(self, name: str) -> Any:
        if name not in self.__names:
            raise AttributeError(f"self has no attribute {name!r}")
        return _bound(self.__names[name], self)
