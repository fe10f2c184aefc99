"""Signs that a file leaves taxa out. A pipeline may cut the rare ones or rename some; a model takes them for absent."""

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.microbiome.data.taxa import labels
from reprodesk.engine.microbiome.model.trained import Scorer

_FEWEST_TAXA = 5
_TELLING_ABSENCE = 1.0  # in log-odds
_TOO_UNLIKELY = 0.001  # for a taxon to be absent from a whole batch by luck
_COARSER = 2
_LACKING = tr(
    "Most of the taxa that nearly all training patients had are absent. If the file lists only some taxa, "
    "or the sample has few reads, do not act on this score."
)
_COARSE = tr(
    "The sample has no taxa as rare as those in nearly all training samples. If rare taxa were cut from the file, "
    "or the sample has few reads, do not act on this score."
)


def doubts(scorer: Scorer, design: Floats, shares: Floats, rarest: Floats, diagnosed: Flags) -> list[str]:
    """A remark or "" for each patient. `rarest` is her smallest share at each site."""
    # A workspace holds new patients beside the training ones, whose taxa would hide what the new file lacks.
    of_batch = {kind: _lacked_by_all(scorer, shares[diagnosed == kind]) for kind in (False, True)}
    coarse = (rarest > _COARSER * np.array(scorer.rarest)).any(axis=1) & (shares == 0).any(axis=1)
    usual = scorer.background.min(axis=0) > 0
    return [
        _lacked_by_one(scorer, row, usual, usual & (own == 0)) or of_batch[kind] or (_COARSE if cut else "")
        for row, own, kind, cut in zip(design, shares, diagnosed.tolist(), coarse, strict=True)
    ]


def _lacked_by_one(scorer: Scorer, row: Floats, usual: Flags, lacking: Flags) -> str:
    if usual.sum() >= _FEWEST_TAXA and 2 * lacking.sum() > usual.sum():
        return _LACKING
    if not lacking.any():
        return ""
    given, filled = scorer.learner.output(np.where([[False], [True]] & lacking, scorer.background.mean(axis=0), row))
    if abs(given - filled) < _TELLING_ABSENCE:
        return ""
    return tr(
        "Not found, though nearly all training patients had them: {taxa}. The score rests on that, so check "
        "that the file lists them, under the same names.",
        taxa=_commonest(scorer, lacking),
    )


def _lacked_by_all(scorer: Scorer, shares: Floats) -> str:
    # Each background value is the mean of a band of sorted patients, and only one band can be partly zero.
    least_prevalence = np.maximum((scorer.background > 0).sum(axis=0) - 1, 0) / len(scorer.background)
    lacking = ((1 - least_prevalence) ** len(shares) < _TOO_UNLIKELY) & ~shares.any(axis=0)
    if lacking.sum() < _FEWEST_TAXA:
        return ""
    return tr(
        "None of the new patients has these, which many training patients had: {taxa}. If the file lists only "
        "some taxa, do not act on this score.",
        taxa=_commonest(scorer, lacking),
    )


def _commonest(scorer: Scorer, among: Flags) -> str:
    order = np.argsort(-scorer.background.mean(axis=0)[among], kind="stable")
    return listed(np.concatenate(list(map(labels, scorer.taxa)))[among][order], most=5)
