"""A trained embryo model, and its file."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, own_field
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import feature_fields
from reprodesk.engine.learners.module import Module
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.study import model_file
from reprodesk.engine.study.interface import Card, Trained

METHODS = {
    "anchored": tr("Anchored"),
    "em-logistic": tr("Published EM, logistic regression"),
    "em-forest": tr("Published EM, random forest"),
    "em-boosting": tr("Published EM, gradient boosting"),
}
DEFAULT_METHOD = "anchored"


@dataclass(frozen=True, eq=False)
class Uncertainty:
    # Of each module's intercept and coefficients, centred on `training_fill`, then of θ's log-odds.
    covariance: Floats
    # The variance in log-odds that a gap in each field leaves.
    embryo_gaps: Floats
    cycle_gaps: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    viability: Module
    receptivity: Module
    theta: float
    selection: float = 0.0  # log-odds of viability, for ungraded embryos that were transferred together
    uncertainty: Uncertainty | None = None


@dataclass(frozen=True)
class EmbryoCard(Card):
    transfers: int
    embryos: int
    pregnancies: int
    counted_multiples: int  # pregnancies after several embryos, whose number of sacs is known
    euploid: int  # of the embryos
    stages: list[str]
    unused: dict[str, list[str]]  # by stage, the features that are recorded only at the other


@dataclass(frozen=True, eq=False)
class Model(Trained):
    card: EmbryoCard
    fit: Fit
    own_fields: tuple[Field, ...]
    mapping: dict[str, Any]
    verdict: Verdict | None = None

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The features in use."""
        used = {*self.fit.viability.encoder.names, *self.fit.receptivity.encoder.names}
        return {name: field for name, field in feature_fields(self.own_fields).items() if name in used}

    def to_bytes(self) -> bytes:
        fit = self.fit
        arrays = dict(vars(fit.uncertainty)) if fit.uncertainty else {}
        manifest = {
            "own_fields": [[field.name, field.kind.value, field.level] for field in self.own_fields],
            "theta": fit.theta,
            "selection": fit.selection,
            "viability": fit.viability.save("viability", arrays),
            "receptivity": fit.receptivity.save("receptivity", arrays),
        }
        return self.packed("embryo", manifest, arrays)

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> "Model":
        with model_file.unpacking(content, name) as (manifest, arrays):
            if manifest["study"] != "embryo":
                raise Refusal(tr("{name} is not a model of embryos.", name=name))
            viability, receptivity = (
                Module.load(side, manifest[side], arrays) for side in ("viability", "receptivity")
            )
            uncertainty = None
            if "covariance" in arrays:
                uncertainty = Uncertainty(arrays["covariance"], arrays["embryo_gaps"], arrays["cycle_gaps"])
            fit = Fit(viability, receptivity, manifest["theta"], float(manifest["selection"]), uncertainty)
            own_fields = tuple(own_field(*each) for each in manifest["own_fields"])
            verdict = manifest["verdict"] and Verdict(**manifest["verdict"])
            model = cls(EmbryoCard(**manifest["card"]), fit, own_fields, dict(manifest["mapping"]), verdict)
            known = set(model.fields) == {*viability.encoder.names, *receptivity.encoder.names}
            if not (known and 0 < fit.theta <= 1 and model.card.method in METHODS):
                raise ValueError("not a model that this version could have saved")
            return model
