"""Compiling with Numba: cached where possible, announced when it happens, and kept off the clock."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

from cpuzzles.base.notices import remark
from cpuzzles.kit.budget import Budget

F = TypeVar("F", bound=Callable[..., Any])

SHARED = Path(__file__).parent  # the steps that every puzzle's kernels may use

_ready: set[str] = set()
_uncached: list[str] = []  # kernels for which no folder could be written


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and its machine code is cached on disk."""
    return _compile(function)


def lean_kernel(function: F) -> F:
    """A `kernel` that allocates nothing. It counts no references, which would be most of the cost of a tight loop."""
    return _compile(function, _nrt=False)


def _compile(function: F, **flags: bool) -> F:
    compiled = numba.njit(nogil=True, error_model="numpy", **flags)(function)
    try:
        compiled._cache = _ForgivingCache(function)  # what cache=True does, with a cache of our choosing
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        _uncached.append(function.__name__)
    return cast(F, compiled)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Damaged machine code may still unpickle, and then crash the process. So each file holds its own digest."""

    def _save_data(self, name: str, data: Any) -> None:
        pickled = self._dump(data)
        super()._save_data(name, (sha256(pickled).digest(), pickled))

    def _load_data(self, name: str) -> Any:
        digest, pickled = super()._load_data(name)
        return pickle.loads(pickled) if sha256(pickled).digest() == digest else None


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache fails every run once a file is damaged or the disk is full. This one compiles again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # Numba watches the kernel's own file only, and would run old code after a change to a step in another.
        own = Path(function.__code__.co_filename)
        fast = next((folder for folder in own.parents if folder.match("puzzles/*/fast")), own.parent)
        self._cache_file = _CheckedFiles(self._cache_path, self._impl.filename_base, (_digest(fast), _digest(SHARED)))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import the compiler's whole library. Finished kernels need only its memory manager.
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            self._forget()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # a full disk, or a damaged index that could not be replaced
            self._forget()

    def _forget(self) -> None:
        with suppress(OSError):
            self.flush()


@cache
def _digest(folder: Path) -> str:
    return sha256(b"\0".join(path.read_bytes() for path in sorted(folder.rglob("*.py")))).hexdigest()


def step(function: F) -> F:
    """Compile a small function that only kernels call. It is inlined, so naming a step costs nothing."""
    compile_inline = numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")
    return cast(F, compile_inline(function))


def warm_up(budget: Budget, name: str, call_kernels: Callable[[], object]) -> None:
    """Load or compile some kernels, once in each process and off the clock. `call_kernels` gives them a tiny input."""
    if name in _ready:
        return
    failures: list[BaseException] = []

    def attempt() -> None:
        try:
            call_kernels()
        except BaseException as failure:
            failures.append(failure)

    # Ctrl-C is lost inside LLVM's callbacks, so the main thread only waits.
    compiler = Thread(target=attempt, daemon=True)
    with budget.setup(), event.install_listener("numba:compile", _Announcer(name)):
        compiler.start()
        while compiler.is_alive():
            compiler.join(0.1)
    if failures:
        raise failures[0]
    _ready.add(name)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Speaks at the first real compilation. Loading from the cache raises no such event."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.spoken = False

    def on_start(self, _: object) -> None:
        if not self.spoken:
            self.spoken = True
            no_cache = "no cache folder can be written, so each run does this: set NUMBA_CACHE_DIR to one"
            remark(f"compiling {self.name}; {no_cache if _uncached else 'later runs load it from the cache'}")

    def on_end(self, _: object) -> None:
        pass
