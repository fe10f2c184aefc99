"""A trained microbiome model, and its file."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Arrays, Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.module import Learner
from reprodesk.engine.learners.trees import Trees
from reprodesk.engine.microbiome.data.sites import Scale
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.study import model_file
from reprodesk.engine.study.interface import Card, Trained

SIGNAL, NO_EVIDENCE = "signal", "no_evidence"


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

    @property
    def scale(self) -> Scale:
        return CANDIDATES[self.candidate].scale

    @property
    def base_rate(self) -> float:
        return self.cases / (self.cases + self.controls)

    @property
    def base_odds(self) -> float:
        return float(self.learner.output(self.background).mean())

    def contributions(self, design: Floats) -> Floats:
        """SHAP values in probability, summing to each row's step from the background's mean log-odds."""
        learner, background, start = self.learner, self.background, self.base_odds
        if isinstance(learner, Linear):  # exact, and shap would first build a covariance matrix of all taxa
            values = (design - background.mean(axis=0)) * learner.coefficients
        elif len(design) == 1:  # the way from a row to the background is the way back reversed, and is one call
            values = -learner.shap_values(background, design[0]).mean(axis=0, keepdims=True)
        else:
            values = sum(learner.shap_values(design, row) for row in background) / np.float64(len(background))
        end, total = learner.output(design), values.sum(axis=1)
        if not np.allclose(total, end - start, atol=1e-5):
            raise ArithmeticError("SHAP values do not add up to the prediction")
        # Along the chord of the logistic curve, which keeps signs and ratios.
        moved = np.abs(total) > 1e-4
        middle = (start + end) / 2
        rate = np.where(moved, (expit(end) - expit(start)) / np.where(moved, total, 1), expit(middle) * expit(-middle))
        return values * rate[:, None]

    def save(self, prefix: str, arrays: Arrays) -> dict[str, Any]:
        own = {"background": self.background, "background_outputs": self.learner.output(self.background)}
        arrays |= {f"{prefix}.{name}": array for name, array in (own | self.learner.to_arrays()).items()}
        plain = "name", "sites", "taxa", "candidate", "cases", "controls", "rarest"
        return {name: getattr(self, name) for name in plain}

    @classmethod
    def load(cls, prefix: str, saved: dict[str, Any], arrays: Arrays) -> "Scorer":
        own = {name.partition(".")[2]: array for name, array in arrays.items() if name.startswith(f"{prefix}.")}
        learner = (Linear if "coefficients" in own else Trees).from_arrays(own)
        scorer = cls(**saved, learner=learner, background=own["background"])
        width = sum(len(taxa) for taxa, _ in zip(scorer.taxa, scorer.sites, strict=True))
        whole = scorer.candidate in CANDIDATES and scorer.background.shape[1:] == (width,) and len(scorer.background)
        within = isinstance(learner, Linear) or learner.feature.max() < width
        limits = len(scorer.rarest) == len(scorer.sites) and all(0 < share <= 1 for share in scorer.rarest)
        if not (whole and within and limits and min(scorer.cases, scorer.controls) > 0):
            raise ValueError("not a model that this version could have saved")
        if not np.allclose(learner.output(scorer.background), own["background_outputs"], 1e-9, 1e-9):
            raise ValueError("the model does not reproduce its own answers")
        return scorer


@dataclass(frozen=True)
class MicrobiomeCard(Card):
    condition: str
    rank: str
    cases: int
    controls: int


@dataclass(frozen=True, eq=False)
class Model(Trained):
    card: MicrobiomeCard
    scorers: list[Scorer]  # the best first; a patient is scored by the first whose sites she has
    mapping: dict[str, Any]
    verdict: Verdict | None = None

    @property
    def has_evidence(self) -> bool:
        return self.verdict is not None and self.verdict.finding == SIGNAL

    def to_bytes(self) -> bytes:
        arrays: Arrays = {}
        manifest = {
            "scorers": [scorer.save(str(place), arrays) for place, scorer in enumerate(self.scorers)],
        }
        return self.packed("microbiome", manifest, arrays)

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> "Model":
        with model_file.unpacking(content, name) as (manifest, arrays):
            if manifest["study"] != "microbiome":
                raise Refusal(tr("{name} is not a microbiome model.", name=name))
            scorers = [Scorer.load(str(place), saved, arrays) for place, saved in enumerate(manifest["scorers"])]
            card = MicrobiomeCard(**manifest["card"])
            if not scorers or card.method not in METHODS:
                raise ValueError("not a model that this version could have saved")
            return cls(card, scorers, dict(manifest["mapping"]), manifest["verdict"] and Verdict(**manifest["verdict"]))
