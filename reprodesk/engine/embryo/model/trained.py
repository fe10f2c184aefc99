"""A trained embryo model, and its file."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Arrays, Floats, under_prefix, with_prefix
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Kind, own_field
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import feature_fields
from reprodesk.engine.embryo.data.fields import SCHEMA
from reprodesk.engine.embryo.data.outcomes import BIRTH, LADDER, RUNGS, SAC
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model import format_1
from reprodesk.engine.embryo.model.births import USUALLY_SURVIVING, Births
from reprodesk.engine.embryo.model.gaps import PLAIN, Conventions
from reprodesk.engine.embryo.model.kinds import Kinds, kinds_implied_by
from reprodesk.engine.embryo.model.yields.stages import Yields
from reprodesk.engine.learners.gated import Gated
from reprodesk.engine.learners.module import Module
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.study.interface import ModelCard, Trained

METHODS = {
    "anchored": tr("Anchored"),
    "em-logistic": tr("Published EM, logistic regression"),
    "em-forest": tr("Published EM, random forest"),
    "em-boosting": tr("Published EM, gradient boosting"),
}
DEFAULT_METHOD = "anchored"


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """What a fit is unsure of, from which its intervals are made."""

    # Of each regression's intercept and coefficients, centred on `training_fill`, then of θ's log-odds, and then of
    # the log of the woman's spread, which formats 1 to 3 do not have.
    covariance: Floats
    # The variance in log-odds that a gap in each field leaves.
    embryo_gaps: Floats
    cycle_gaps: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """The fitted parts whose product is the chance of implanting: viability, receptivity and θ."""

    viability: Module
    receptivity: Module
    theta: float
    selection: float = 0.0  # log-odds of viability, for ungraded embryos that were transferred together
    uncertainty: Uncertainty | None = None
    conventions: Conventions = PLAIN
    spread: float = 0.0  # of the factor that a woman's transfers share: see `woman.py`

    @property
    def ploidy(self) -> Gated | None:
        """Viability in its two parts, if biopsies taught it."""
        return self.viability.learner if isinstance(self.viability.learner, Gated) else None

    @cached_property
    def plausible_fits(self) -> Floats:
        """Draws from the posterior of the viability coefficients, as distances from their estimate."""
        assert self.uncertainty
        width = (len(self.viability.training_fill) + 1) * (2 if self.ploidy else 1)
        half = np.random.default_rng(0).standard_normal((width, 2000))
        return np.linalg.cholesky(self.uncertainty.covariance[:width, :width]) @ np.hstack([half, -half])


@dataclass(frozen=True)
class EmbryoCard(ModelCard):
    """What an embryo model was trained on, in counts and kinds."""

    transfers: int
    embryos: int
    pregnancies: int
    counted_multiples: int  # pregnancies after several embryos, whose number of sacs is known
    euploid: int  # of the embryos
    stages: list[str]
    unused: dict[str, list[str]]  # by stage, the features that are recorded only at the other
    rung: str = ""  # the outcome that it learned; format 1 did not say
    kinds: Kinds | None = None  # of the embryos transferred; formats 1 and 2 did not say
    biopsies: int = 0  # the results that taught it ploidy
    oldest_woman: float | None = None  # roughly, of those transferred, whoever's the eggs
    biopsy_ages: list[float] | None = None  # roughly the least and the greatest


@dataclass(frozen=True, eq=False)
class Model(Trained):
    """A trained embryo model: its fit, the stages before and after implanting, and what it was trained on."""

    card: EmbryoCard
    fit: Fit
    own_fields: tuple[Field, ...]
    mapping: dict[str, Any]
    verdict: Verdict | None = None
    yields: Yields | None = None  # of a retrieval; formats 1 to 3 had none
    births: Births | None = None  # if the lab follows its pregnancies to their end
    usable_embryo: Floats | None = None  # the mean of their columns, for a woman who has none yet
    survival: float = USUALLY_SURVIVING  # of warming

    study = "embryo"
    schema = SCHEMA
    methods = METHODS
    of_another_study = tr("{name} is not a model of embryos.")

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The features in use."""
        used = {*self.fit.viability.encoder.names, *self.fit.receptivity.encoder.names}
        return {name: field for name, field in feature_fields(self.own_fields).items() if name in used}

    @cached_property
    def kinds(self) -> Kinds:
        """The kinds of embryo that it saw transferred."""
        if self.card.kinds is None:
            return kinds_implied_by(self.fit.viability, self.card.method == "anchored")
        return self.card.kinds

    @property
    def rung(self) -> int:
        """The outcome that it learned, as a place on the ladder."""
        return LADDER.index(RUNGS[self.card.rung]) if self.card.rung else SAC

    @property
    def gives_births(self) -> bool:
        return self.births is not None or self.rung == BIRTH

    def refuse_changed_kinds(self, record: Record) -> None:
        for field in record.own_fields:
            learned = self.fields.get(field.name)
            if learned is None or learned.kind is field.kind:
                continue
            if learned.kind is Kind.NUMBER:
                message = tr('The model learned "{name}" as numbers, but the data now has words. Train again.')
            else:
                message = tr('The model learned "{name}" as words, but the data now has numbers. Train again.')
            raise Refusal(message.format(name=field.name))

    def as_learned(self, record: Record) -> Record:
        """The record with each feature where this model looks for it."""
        return record if self.card.rung else format_1.with_values_by_transfer(record, self.fields.values())

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        fit = self.fit
        arrays = dict(vars(fit.uncertainty)) if fit.uncertainty else {}
        if self.usable_embryo is not None:
            arrays["usable_embryo"] = self.usable_embryo
        if self.births:
            arrays |= with_prefix("births", self.births.to_arrays())
        manifest = {
            "own_fields": [[field.name, field.kind.value, field.level] for field in self.own_fields],
            "theta": fit.theta,
            "selection": fit.selection,
            "spread": fit.spread,
            "survival": self.survival,
            "conventions": asdict(fit.conventions),
            "viability": fit.viability.save("viability", arrays),
            "receptivity": fit.receptivity.save("receptivity", arrays),
        }
        if self.yields:
            manifest["yields"] = self.yields.to_json()
        return manifest, arrays

    @classmethod
    def from_parts(cls, manifest: dict[str, Any], arrays: Arrays) -> "Model":
        manifest = format_1.in_todays_names(manifest)
        viability = Module.load("viability", manifest["viability"], arrays)
        receptivity = Module.load("receptivity", manifest["receptivity"], arrays)
        uncertainty = None
        if "covariance" in arrays:
            uncertainty = Uncertainty(arrays["covariance"], arrays["embryo_gaps"], arrays["cycle_gaps"])
        conventions = Conventions(**manifest.get("conventions", {}))
        selection, spread = float(manifest["selection"]), manifest.get("spread", 0.0)
        fit = Fit(viability, receptivity, manifest["theta"], selection, uncertainty, conventions, spread)
        of_births = under_prefix("births", arrays)
        own_fields = tuple(own_field(*each) for each in manifest["own_fields"])
        model = cls(
            EmbryoCard(**manifest["card"]),
            fit,
            own_fields,
            dict(manifest["mapping"]),
            yields=Yields.from_json(manifest["yields"]) if "yields" in manifest else None,
            births=Births.from_arrays(of_births) if of_births else None,
            usable_embryo=arrays.get("usable_embryo"),
            survival=manifest.get("survival", USUALLY_SURVIVING),
        )
        known = set(model.fields) == {*viability.encoder.names, *receptivity.encoder.names}
        if not (known and 0 < fit.theta <= 1):
            raise ValueError("not a model that this version could have saved")
        return model
