"""The studies, by name. Each is loaded when first asked for, so that help and the window come up at once."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reprodesk.engine.study import Study

NAMES = ("embryo",)


def study_named(name: str) -> "Study[Any, Any]":
    return import_module(f"reprodesk.engine.{name}.study").STUDY
