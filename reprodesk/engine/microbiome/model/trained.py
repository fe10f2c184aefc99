"""A trained microbiome model, and its file."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Arrays, Floats, under_prefix, with_prefix
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.attribution import in_probability
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.module import Learner
from reprodesk.engine.learners.trees import Trees
from reprodesk.engine.microbiome.data.depth import Level
from reprodesk.engine.microbiome.data.fields import SCHEMA
from reprodesk.engine.microbiome.data.sites import Scale
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.study.interface import ModelCard, Trained

SIGNAL = "signal"
NO_EVIDENCE = "no_evidence"


@dataclass(frozen=True, eq=False)
class Scorer:
    """The model of one site, or of several merged. Its columns are each site's taxa in turn."""

    name: str
    sites: list[str]
    taxa: list[list[str]]
    candidate: str
    cases: int
    controls: int
    rarest: list[float]  # for each site, a share that nearly all training samples had a taxon as rare as
    learner: Learner  # gives log-odds
    background: Floats  # made-up rows from which explanations start
    # Models of formats 1 and 2 have none of these.
    levels: list[Level] = field(default_factory=list)  # for each site
    ceilings: Floats = field(default_factory=lambda: np.zeros(0))  # for each column, a share that no sample exceeded
    listings: list[str] = field(default_factory=list)  # the keys of the training tables' lists of taxa

    @property
    def scale(self) -> Scale:
        return CANDIDATES[self.candidate].scale

    @property
    def all_taxa(self) -> list[str]:
        return list(dict.fromkeys(name for of_site in self.taxa for name in of_site))

    @property
    def base_rate(self) -> float:
        return self.cases / (self.cases + self.controls)

    @property
    def base_odds(self) -> float:
        return float(self.learner.output(self.background).mean())

    @cached_property
    def weights(self) -> Floats:
        """Each column's share of all that moves the log-odds."""
        sizes = np.abs(self.shares_of_odds(self.background)).mean(axis=0)
        return sizes / (sizes.sum() or 1)

    def contributions(self, design: Floats) -> Floats:
        """SHAP values in probability, summing to each row's step from the background's mean log-odds."""
        return in_probability(self.shares_of_odds(design), self.base_odds, self.learner.output(design))

    def shares_of_odds(self, design: Floats) -> Floats:
        """SHAP values in log-odds."""
        learner = self.learner
        background = self.background
        if isinstance(learner, Linear):  # exact, and shap would first build a covariance matrix of all taxa
            values = (design - background.mean(axis=0)) * learner.coefficients
        elif len(design) == 1:  # the way from a row to the background is the way back reversed, and is one call
            values = -learner.shap_values(background, design[0]).mean(axis=0, keepdims=True)
        else:
            values = sum(learner.shap_values(design, row) for row in background) / np.float64(len(background))
        return values

    def save(self, prefix: str, arrays: Arrays) -> dict[str, Any]:
        own = {"background": self.background, "background_outputs": self.learner.output(self.background)}
        if self.levels:
            own["ceilings"] = self.ceilings
        arrays |= with_prefix(prefix, own | self.learner.to_arrays())
        plain = "name", "sites", "taxa", "candidate", "cases", "controls", "rarest", "listings"
        return {name: getattr(self, name) for name in plain} | {"levels": list(map(asdict, self.levels))}

    @classmethod
    def load(cls, prefix: str, saved: dict[str, Any], arrays: Arrays) -> "Scorer":
        own = under_prefix(prefix, arrays)
        learner = (Linear if "coefficients" in own else Trees).from_arrays(own)
        parts: dict[str, Any] = saved | {"levels": [Level(**each) for each in saved.get("levels", ())]}
        scorer = cls(**parts, learner=learner, background=own["background"], ceilings=own.get("ceilings", np.zeros(0)))
        if not scorer._is_consistent():
            raise ValueError("not a model that this version could have saved")
        if not np.allclose(learner.output(scorer.background), own["background_outputs"], 1e-9, 1e-9):
            raise ValueError("the model does not reproduce its own answers")
        return scorer

    def _is_consistent(self) -> bool:
        width = sum(map(len, self.taxa))
        conditions = (
            self.candidate in CANDIDATES,
            len(self.sites) == len(self.taxa) == len(self.rarest),
            self.background.shape[1:] == (width,) and len(self.background) > 0,
            isinstance(self.learner, Linear) or self.learner.feature.max() < width,
            all(0 < share <= 1 for share in self.rarest),
            (len(self.levels), len(self.ceilings)) in ((0, 0), (len(self.sites), width)),
            min(self.cases, self.controls) > 0,
        )
        return all(conditions)


@dataclass(frozen=True)
class MicrobiomeCard(ModelCard):
    """Where a microbiome model came from, and the condition that it is for."""

    condition: str
    rank: str
    cases: int
    controls: int


@dataclass(frozen=True, eq=False)
class Model(Trained):
    """A trained microbiome model: all that its file holds."""

    card: MicrobiomeCard
    scorer: Scorer
    mapping: dict[str, Any]
    verdict: Verdict | None = None
    # The log-odds that each training sample's patient got while she was held out, by the sample's mark.
    held_out: dict[str, float] = field(default_factory=dict)

    study = "microbiome"
    schema = SCHEMA
    methods = METHODS
    of_another_study = tr("{name} is not a microbiome model.")

    @property
    def has_evidence(self) -> bool:
        return self.verdict is not None and self.verdict.finding == SIGNAL

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        arrays: Arrays = {}
        manifest = {"scorers": [self.scorer.save("0", arrays)], "held_out": self.held_out}
        return manifest, arrays

    @classmethod
    def from_parts(cls, manifest: dict[str, Any], arrays: Arrays) -> "Model":
        scorers = [Scorer.load(str(place), saved, arrays) for place, saved in enumerate(manifest["scorers"])]
        held_out = {mark: float(odds) for mark, odds in manifest.get("held_out", {}).items()}
        # Formats 1 and 2 go on to the models of other sites, which no verdict covers.
        return cls(MicrobiomeCard(**manifest["card"]), scorers[0], dict(manifest["mapping"]), held_out=held_out)
