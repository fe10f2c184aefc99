"""The studies, by name. Each is loaded when first asked for, so that help and the window come up at once."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reprodesk.engine.study import Study

NAMES = tuple(name for name in ("embryo", "scan", "microbiome") if find_spec(f"reprodesk.ui.{name}"))


def study_named(name: str) -> "Study[Any, Any]":
    return import_module(f"reprodesk.engine.{name}.study").STUDY
