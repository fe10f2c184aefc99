"""One side of the anchored model, the embryo's or the cycle's: its columns, and how far data may move each."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.fields import Field
from reprodesk.engine.embryo.data.features import CYCLE, DURATIONS, EUPLOID, FROM_TIMINGS
from reprodesk.engine.embryo.data.fields import EMBRYO, TIMINGS
from reprodesk.engine.embryo.model import priors
from reprodesk.engine.embryo.model.gaps import Conventions
from reprodesk.engine.embryo.model.terms import flexible_term, shared_values
from reprodesk.engine.learners.encoding import Encoder, Term
from reprodesk.engine.learners.gated import Gated
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.module import Module
from reprodesk.engine.learners.shrinkage import Component

# Prior widths, in log-odds for a step of about one standard deviation. The data stretches or narrows them.
# An embryo's are the narrower, because noise there reorders embryos, while noise in a cycle's averages out.
_WIDTHS = {EMBRYO: 0.055, CYCLE: 0.09}
_OVERALL_WIDTH = 0.3  # how much more, or less, all the known effects of grades matter in this lab
_TIME_LAPSE_WIDTH = 0.7  # the same for timings, whose published rules travel badly
_OF_A_TIMING = 0.35  # timings are many and alike, and beside a grade most of them add nothing
_OF_BENDS = {EMBRYO: 0.6, CYCLE: 1.0}
_EUPLOID_WIDTH = 0.6
_TIME_LAPSE = (*TIMINGS, *FROM_TIMINGS)


@dataclass(frozen=True, eq=False)
class Side:
    """Its parameters are an intercept, and then a coefficient for each centred column."""

    encoder: Encoder
    conventions: Conventions
    centre: Floats
    curves: Mapping[str, priors.Curve]

    @classmethod
    def of(
        cls, fields: Iterable[Field], rows: pd.DataFrame, curves: Mapping[str, priors.Curve], conventions: Conventions
    ) -> "Side":
        terms = (flexible_term(field, shared_values(field, rows), curves.get(field.name)) for field in fields)
        encoder = Encoder(tuple(term for term in terms if term))
        return cls(encoder, conventions, encoder.average(encoder.positions(rows)), curves)

    @property
    def width(self) -> int:
        return len(self.centre) + 1

    def design(self, rows: pd.DataFrame) -> Floats:
        columns = self.conventions.design(self.encoder, rows, self.centre)
        return np.column_stack([np.ones(len(rows)), columns - self.centre])

    def prior_mean(self, intercept: float, other_curves: Mapping[str, priors.Curve] | None = None) -> Floats:
        curves = {**self.curves, **(other_curves or {})}
        mean = np.zeros(len(self.centre))
        for name in set(curves) & set(self.encoder.names):
            steps = np.diff(list(curves[name].values()))
            mean[self.encoder.columns_of(name)] = steps * priors.share_of(name, self.encoder.names)
        return np.append(intercept, mean)

    def along(self, *names: str) -> Floats:
        """A direction for each column of those fields."""
        return np.eye(self.width)[:, 1 + np.flatnonzero(self.encoder.columns_of(*names))]

    def known_effects(self) -> Iterator[Component]:
        """More or less of all that the grades are expected to do, and of all that the timings are."""
        expected = self.prior_mean(0)[:, None]
        of_timings = self.along(*_TIME_LAPSE).sum(axis=1, keepdims=True)
        of_grades = 1 - self.along(*_TIME_LAPSE, "age", *EUPLOID).sum(axis=1, keepdims=True)
        yield Component(expected * of_grades, _OVERALL_WIDTH, "overall")
        if (expected * of_timings).any():
            yield Component(expected * of_timings, _TIME_LAPSE_WIDTH)

    def own_effects(self, family: str, names: Collection[str]) -> Iterator[Component]:
        """For each field: more or less of its expected shape (or of a straight trend), and bends in it."""
        expected = self.prior_mean(0)[1:]
        for term in self.encoder.terms:
            if term.name not in names:
                continue
            columns = self._directions_of(term)
            width = _WIDTHS[family] * (_OF_A_TIMING if term.name in (*TIMINGS, *DURATIONS) else 1)
            if term.name == "euploid":
                yield Component(columns, _EUPLOID_WIDTH)
            elif not term.ordered:
                yield Component(columns * np.sqrt(2), width, family)
            else:
                own = expected[self.encoder.columns_of(term.name)]
                shape = own if own.any() else np.ones(term.width)
                yield Component(columns @ (2 * shape / np.linalg.norm(shape))[:, None], width, family)
                if term.width > 1:
                    yield Component(columns, width * _OF_BENDS[family], family)

    def _directions_of(self, term: Term) -> Floats:
        if term.name == "age" and "euploid_age" in self.encoder.names:
            # What the data adds to the effect of age is cancelled for euploid embryos too, until shown not to be.
            return self.along("age") - self.along("euploid_age")
        return self.along(term.name)

    def linear(self, parameters: Floats) -> Linear:
        return Linear(parameters[1:], float(parameters[0] - self.centre @ parameters[1:]))

    def fitted(self, learner: Linear | Gated, coefficients: Floats, everyone: pd.DataFrame) -> tuple[Module, Floats]:
        """The module, and how much each field's effect varies, which is the doubt that a gap in it leaves."""
        positions = self.encoder.positions(everyone)
        design = self.conventions.design(self.encoder, everyone, self.centre, positions)
        recorded = ~np.isnan(positions)
        spread = np.var(self.encoder.by_term(design * coefficients), axis=0, where=recorded)
        average = np.mean(design, axis=0, where=recorded[:, self.encoder.term_of_column])
        return Module(self.encoder, learner, self.centre, average), spread
