"""A user's file and the modules beside it that it imports, run from memory under names that can clash with no other."""

import ast
import builtins
import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from cpuzzles.kit import InputError

Sources = tuple[tuple[str, bytes], ...]  # each file's name and content, the puzzle's own first


def gather(path: Path) -> Sources:
    """The file, and each `.py` file in its folder that it imports, directly or through another."""
    try:
        sources = [(path.name, path.read_bytes())]
        for _, source in sources:
            for name in _imports(source):
                sibling = path.with_name(f"{name}.py")
                if sibling.name not in dict(sources) and sibling.is_file():
                    sources.append((sibling.name, sibling.read_bytes()))
    except OSError as error:
        raise InputError(f"can't read {error.filename or path}: {error.strerror}") from None
    return tuple(sources)


class Modules:
    """One version of those files. They import one another as usual, but no other code can import them by mistake."""

    def __init__(self, path: Path, sources: Sources) -> None:
        self.path, self.sources = path, sources
        self.files = {str(path.with_name(name)) for name, _ in sources}
        self.digest = _hash(*(source for _, source in sources))
        self.prefix = f"cpuzzles_user_{_hash(os.fsencode(path), self.digest.encode())}"
        self._by_name = {Path(name).stem: (name, source) for name, source in sources}
        self._builtins = vars(builtins) | {"__import__": self._import}

    def run(self) -> ModuleType:
        """The puzzle's own file, as a module."""
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))  # for packages; last, so that it hides nothing that is installed
        return self._module(self.path.stem)

    def _module(self, stem: str) -> ModuleType:
        name = f"{self.prefix}_{stem.replace('.', '_')}"
        if name not in sys.modules:
            filename, source = self._by_name[stem]
            module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look for it there
            module.__file__ = str(self.path.with_name(filename))
            vars(module)["__builtins__"] = self._builtins
            vars(module)["__recipe__"] = partial(_run_again, self.path, self.sources, stem)  # for worker processes
            try:
                exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] | None = (), level: int = 0
    ) -> ModuleType:
        if not level and name in self._by_name and not _is_reserved(name):
            return self._module(name)
        return builtins.__import__(name, globals, locals, fromlist or (), level)


def _run_again(path: Path, sources: Sources, stem: str) -> ModuleType:
    modules = Modules(path, sources)
    modules.run()
    return modules._module(stem)


def _imports(source: bytes) -> Iterator[str]:
    names: list[str] = []
    with suppress(SyntaxError, ValueError):  # reported, with its line, when the file is run
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
    return (name for name in names if "." not in name and not _is_reserved(name))


def _is_reserved(name: str) -> bool:
    return name == "cpuzzles" or name in sys.stdlib_module_names


def _hash(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
