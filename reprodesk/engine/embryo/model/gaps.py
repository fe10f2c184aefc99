"""What stands in for a value that was not recorded. It never depends on another embryo."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.data.features import inapplicable
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE
from reprodesk.engine.learners.module import Module

TIE = 1e-9
MORPHOLOGY = ("asebir", *BLASTOCYST, *CLEAVAGE)


@dataclass(frozen=True, eq=False)
class EncodedRows:
    """One module's view of some rows. A blank counts as it did in training, which keeps the chances calibrated."""

    positions: Floats  # a column a field
    inapplicable: Flags
    design: Floats

    @classmethod
    def of(cls, module: Module, rows: pd.DataFrame, unused: Mapping[str, list[str]] | None = None) -> "EncodedRows":
        encoder = module.encoder
        positions = encoder.positions(rows)
        skipped = inapplicable(rows, encoder.names, unused or {})
        return cls(positions, skipped, encoder.design(positions, module.training_fill))

    @cached_property
    def gaps(self) -> Flags:
        return np.isnan(self.positions) & ~self.inapplicable
