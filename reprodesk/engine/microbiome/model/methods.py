"""The models that can be tried on a site, and the methods that choose among them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.bit_forest import BitForest
from reprodesk.engine.learners.module import Learner
from reprodesk.engine.learners.ridge import LogRatioRidge
from reprodesk.engine.microbiome.data.sites import Scale
from reprodesk.engine.microbiome.model.classifiers import NAMES, Published


class Fitter(Protocol):
    """A model that is ready to be fitted to any labels of some training rows. A score above 0 speaks for a case."""

    def scores(self, labellings: Flags, design: Floats) -> Floats: ...

    def learner(self, labels: Flags) -> Learner: ...


@dataclass(frozen=True)
class Candidate:
    """One model that can be tried on a site."""

    label: str
    scale: Scale
    prepare: Callable[[Floats, int, Job], Fitter]


@dataclass(frozen=True)
class Method:
    """A way of training: the candidates that it chooses among."""

    label: str
    candidates: tuple[str, ...]
    shuffles: int = 499


_SAVABLE = ("logistic", "tree", "svc-linear")  # an RBF SVC's support vectors are patients
CANDIDATES = {
    "ridge": Candidate(tr("Ridge"), "log", lambda design, _seed, _job: LogRatioRidge(design, standardised=False)),
    "scaled-ridge": Candidate(tr("Scaled ridge"), "log", lambda design, _seed, _job: LogRatioRidge(design, True)),
    "forest": Candidate(tr("Forest"), "log", BitForest),
    **{kind: Candidate(NAMES[kind], "ppm", partial(Published, kind)) for kind in _SAVABLE},
}
METHODS = {
    "auto": Method(tr("Ridge or forest, whichever is best"), ("ridge", "scaled-ridge", "forest")),
    "ridge": Method(tr("Ridge on log-ratios"), ("ridge", "scaled-ridge")),
    "forest": Method(tr("Forest on log abundances"), ("forest",)),
    **{kind: Method(tr("{model}, as published", model=NAMES[kind]), (kind,), shuffles=99) for kind in _SAVABLE},
}
