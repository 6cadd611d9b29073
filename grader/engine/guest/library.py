"""The standard library. The engine has no disk, so only what is imported at the build exists."""

import contextlib
import importlib
import pkgutil
import random
import site
import sys
import warnings

_LEFT_OUT = {"antigravity", "this", "idlelib", "test", "turtledemo", "ensurepip", "venv"}


def import_everything() -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in sorted(sys.stdlib_module_names - _LEFT_OUT):
            _import_with_submodules(name)


def seal() -> None:
    sys.path.clear()
    sys.meta_path.append(_Lacking())
    sys.breakpointhook = lambda *args, **options: None
    site.setquit()
    # Each instance is seeded as it starts. Asking the host for a seed would double that cost.
    vars(random)["seed"] = lambda a=None, version=2, seed=random.seed: seed(a or 0, version)


def _import_with_submodules(name: str) -> None:
    with contextlib.suppress(Exception):  # WebAssembly lacks it.
        module = importlib.import_module(name)
        for inner in pkgutil.iter_modules(getattr(module, "__path__", [])):
            if not inner.name.startswith("__"):
                _import_with_submodules(f"{name}.{inner.name}")


class _Lacking:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in sys.stdlib_module_names:
            raise ImportError(f"checks run in WebAssembly, which has no {name}", name=name)
