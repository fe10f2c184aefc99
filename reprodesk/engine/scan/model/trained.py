"""A trained scan model, and its file."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Arrays, Floats, under_prefix, with_prefix
from reprodesk.engine.core.fields import Field, own_field
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.imputation import Imputer
from reprodesk.engine.learners.pooled_logistic import PooledLogistic
from reprodesk.engine.learners.trees import Trees
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.scan.data.fields import DERIVED, FIELDS, SCHEMA
from reprodesk.engine.scan.model.descent import SPANS
from reprodesk.engine.scan.model.fit import Fit, Typical
from reprodesk.engine.scan.model.likeness import Tally
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.variables import Layout, Variable
from reprodesk.engine.study.interface import ModelCard, Trained

_PROBES = 12


@dataclass(frozen=True)
class ScanCard(ModelCard):
    """Where a scan model came from, and how much it learned from."""

    women: int
    scans: int
    losses: int  # women with a miscarriage
    unused: list[str]  # the names of columns that were offered, but were too sparse or never varied
    not_offered: list[str] = field(default_factory=list)  # read, but not in the method's set of variables
    worked_out: list[str] = field(default_factory=list)  # worst scores that came from the scores on the day
    whole_weeks: bool = False  # most of its gestations were written with no days
    settings: dict[str, float] = field(default_factory=dict)  # of the trees, as tuned


@dataclass(frozen=True, eq=False)
class Model(Trained):
    """A trained scan model: all that its file holds."""

    card: ScanCard
    fit: Fit
    own_fields: tuple[Field, ...]
    mapping: dict[str, Any]
    tallies: dict[str, Tally] | None  # of the training scans, by kind; None in a file of format 1 or 2
    verdict: Verdict | None = None

    study = "scan"
    schema = SCHEMA
    methods = METHODS
    of_another_study = tr("{name} is not a model of scans.")

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The variables in use."""
        known = FIELDS | DERIVED | {field.name: field for field in self.own_fields}
        return {name: known[name] for name in self.fit.layout.names}

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        fit = self.fit
        probes = _probes(fit)
        parts: dict[str, dict[str, Any]] = {
            "imputer": vars(fit.imputer),
            "typical": vars(fit.typical),
            "regression": vars(fit.regression) if fit.regression else {},
            "trees": fit.trees.to_arrays() if fit.trees else {},
            "fit": {"native_gaps": fit.native_gaps, "probes": probes, "answers": _answers(fit, probes)},
            **{f"resample_{number}": each.to_arrays() for number, each in enumerate(fit.resampled)},
        }
        manifest = {
            "own_fields": {field.name: [field.kind.value, field.level] for field in self.own_fields},
            "variables": {each.name: each.words for each in fit.layout.variables},
            "derived": fit.layout.derived,
            "choice": fit.choice,
            "steepness": fit.steepness.tolist() if fit.layout.descends else None,
            "resamples": len(fit.resampled),
            "tallies": self.tallies,
        }
        arrays: Arrays = {}
        for part, own in parts.items():
            arrays |= with_prefix(part, {name: np.asarray(each) for name, each in own.items()})
        return manifest, arrays

    @classmethod
    def from_parts(cls, manifest: dict[str, Any], arrays: Arrays) -> "Model":
        fit = _fit_from(manifest, arrays)
        own_fields = tuple(own_field(name, *rest) for name, rest in dict(manifest["own_fields"]).items())
        counts = manifest.get("tallies")
        tallies = None if counts is None else {kind: Tally(*each) for kind, each in counts.items()}
        model = cls(ScanCard(**manifest["card"]), fit, own_fields, dict(manifest["mapping"]), tallies)
        if not (model.fields and np.allclose(_answers(fit, arrays["fit.probes"]), arrays["fit.answers"], 0, 1e-9)):
            raise ValueError("the model does not reproduce its own answers")
        return model


def _fit_from(manifest: dict[str, Any], arrays: Arrays) -> Fit:
    def part(prefix: str) -> dict[str, Any]:
        return {name: each if each.ndim else each.item() for name, each in under_prefix(prefix, arrays).items()}

    variables = tuple(Variable(name, tuple(words)) for name, words in dict(manifest["variables"]).items())
    steepness = manifest.get("steepness")
    return Fit(
        Layout(variables, tuple(manifest["derived"]), descends=steepness is not None),
        Imputer(**part("imputer")),
        Typical(**part("typical")),
        PooledLogistic(**part("regression")) if part("regression") else None,
        Trees.from_arrays(part("trees")) if part("trees") else None,
        arrays["fit.native_gaps"],
        manifest["choice"],
        np.zeros(len(SPANS)) if steepness is None else np.array(steepness, float),
        tuple(Trees.from_arrays(part(f"resample_{number}")) for number in range(manifest.get("resamples", 0))),
    )


def _probes(fit: Fit) -> Floats:
    """Made-up scans, with gaps."""
    rng = np.random.default_rng(0)
    least, most = fit.typical.ranges[:, : len(fit.native_gaps)]
    probes = rng.uniform(least, most, (_PROBES, len(least)))
    return np.where(rng.random(probes.shape) < 0.2, np.nan, probes)


def _answers(fit: Fit, probes: Floats) -> Floats:
    chances = fit.chances_from(probes, np.zeros(len(probes)))
    return np.array([chances[fit.choice], *chances.values()])
