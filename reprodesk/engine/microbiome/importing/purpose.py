"""What the files are being read for."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Purpose:
    """What the files are being read for: by default, to learn from."""

    known_taxa: Sequence[str] = ()  # of the workspace or the model, and so confirmed before
    model_rank: str | None = None  # which the samples are brought to, if they are for a model that is already trained
    reads_diagnoses: bool = True  # with the batches and the covariates

    @property
    def is_for_a_model(self) -> bool:
        return self.model_rank is not None
