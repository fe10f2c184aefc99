"""The studies, by name. Each is loaded when first asked for, so that help and the window come up at once."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reprodesk.engine.core.jobs import Job
    from reprodesk.engine.study.interface import Study
    from reprodesk.engine.study.store import Store
    from reprodesk.engine.workspace.database import Database

NAMES = ("embryo", "scan", "microbiome")


def study_named(name: str) -> "Study[Any, Any]":
    return import_module(f"reprodesk.engine.{name}.study").STUDY


def open_store(name: str, database: "Database", job: "Job") -> "Store[Any, Any]":
    from reprodesk.engine.embryo.records.store import EmbryoStore
    from reprodesk.engine.study.store import Store

    return (EmbryoStore if name == "embryo" else Store)(database, study_named(name), job)
