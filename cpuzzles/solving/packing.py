"""Values on their way to and from worker processes."""

import io
import pickle
import sys
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from cpuzzles.kit import InputError


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType) and isinstance(value.__module__, str):
            module = sys.modules.get(value.__module__)
            # A module that was run from memory says how to run it again. Its classes may hold locks, so none is copied.
            if (recipe := getattr(module, "__recipe__", None)) is None:
                _send_by_value_if_need_be(value.__module__)
            elif getattr(module, name := value.__qualname__, None) is value:
                return _member, (recipe, name)
        return super().reducer_override(value)


def pack(value: object) -> bytes:
    """Functions and classes go by name if a worker can import them, and otherwise whole."""
    try:
        _Pickler(packed := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError, ValueError, RuntimeError) as error:
        raise InputError(f"the work refers to something that can't be sent to a worker process: {error}") from error
    return packed.getvalue()


def unpack(packed: bytes) -> Any:
    try:
        return pickle.loads(packed)
    except ImportError as error:
        raise InputError(f"a worker process can't load its work: {error}") from error


def _member(recipe: Callable[[], ModuleType], name: str) -> Any:
    return getattr(recipe(), name)


@cache
def _send_by_value_if_need_be(name: str) -> None:
    """A module that was loaded from its path, as test runners do, can't be found by its name."""
    module, top = sys.modules.get(name), name.partition(".")[0]
    has_file = getattr(module, "__file__", None) and name != "__main__"
    if has_file and not any(finder.find_spec(top, None) for finder in sys.meta_path if hasattr(finder, "find_spec")):
        cloudpickle.register_pickle_by_value(module)
