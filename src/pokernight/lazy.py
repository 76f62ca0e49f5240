"""Packages whose names load on first use, since NumPy and the compiler are slow to import."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module


def loading_late(
    package: str, modules: Mapping[str, Sequence[str]], packages: Sequence[str] = ()
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, for its modules' names and its inner `packages`.

    Set them only when not type checking, or a checker would accept any misspelt name.
    """
    homes = {name: module for module, names in modules.items() for name in names}
    loaded = vars(sys.modules[package])

    def attribute(name: str) -> object:
        if name in packages:
            return import_module(f"{package}.{name}")
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        loaded[name] = getattr(import_module(f"{package}.{homes[name]}"), name)
        return loaded[name]

    return attribute, lambda: sorted({*loaded, *homes, *packages})
