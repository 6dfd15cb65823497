"""The import hook that finds a name at its old path, so that no folder needs forwarding files."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from .moves import ATTRIBUTES, MODULES, NAMES


def install() -> None:
    """Put the hook in place. Each top-level package calls this, whichever is imported first."""
    if not any(isinstance(finder, OldPathFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, OldPathFinder())


class OldPathFinder(MetaPathFinder):
    """Takes over the import of the modules in the tables, and of no others."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not (name in MODULES or name in NAMES or name in ATTRIBUTES):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            return ModuleSpec(name, _RemovedModuleLoader())
        assert spec.origin
        spec.loader = _ChangedModuleLoader(name, spec.origin)
        return spec


class _ModuleWithOldNames(ModuleType):
    def __getattr__(self, name: str) -> Any:
        """Look up a name that the module no longer has."""
        moved = NAMES.get(self.__name__, {})
        successor = MODULES.get(self.__name__)
        if name in moved:
            return resolve_name(moved[name])
        if name == "__all__":  # for `from … import *`
            kept = vars(import_module(successor) if successor else self)
            return [public for public in (*kept, *moved) if not public.startswith("_")]
        if successor and not name.startswith("__"):
            return getattr(import_module(successor), name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class _RemovedModule(_ModuleWithOldNames):
    """What is assigned to it reaches its successor, where the site reads it."""

    def __setattr__(self, name: str, value: Any) -> None:
        ModuleType.__setattr__(self._owner_of(name), name, value)

    def __delattr__(self, name: str) -> None:
        ModuleType.__delattr__(self._owner_of(name), name)

    def _owner_of(self, name: str) -> ModuleType:
        successor = MODULES.get(self.__name__)
        is_own = name.startswith("__") or name in NAMES.get(self.__name__, {})
        return self if is_own or not successor else import_module(successor)


class _RemovedModuleLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _RemovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Run nothing: all its names are looked up elsewhere."""


class _ChangedModuleLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithOldNames(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for old, new in ATTRIBUTES.get(module.__name__, {}).items():
            owner, attribute = old.split(".")
            setattr(getattr(module, owner), attribute, getattr(module, new))
