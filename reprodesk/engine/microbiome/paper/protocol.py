"""The paper's Algorithms 1 to 3: repeated stratified folds, and means over the folds where every score is defined."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.model.classifiers import classifier, unchecked
from reprodesk.engine.stats.discrimination import auc

MOST_FOLDS = 7
METRICS = ("accuracy", "precision", "recall", "f1")


def fold_count(labels: Flags) -> int:
    return int(min(MOST_FOLDS, labels.sum(), (~labels).sum()))


def splits(labels: Flags, repeats: int) -> Iterator[list[tuple[Ints, Ints]]]:
    """Each repeat's folds."""
    from sklearn.model_selection import RepeatedStratifiedKFold  # scikit-learn is slow to load

    folds = fold_count(labels)
    every = RepeatedStratifiedKFold(n_splits=folds, n_repeats=repeats, random_state=0).split(labels, labels)
    for _ in range(repeats):
        yield [next(every) for _ in range(folds)]


def classify(design: Floats, labels: Flags, kind: str, c: float, repeats: int, job: Job) -> dict[str, Any]:
    """The paper's figures, and beside them those of every held-out prediction pooled."""
    counts = []
    areas = []
    unfinished = 0
    with unchecked():
        for repeat, folds in enumerate(splits(labels, repeats)):
            scores = np.zeros(len(labels))
            for train, test in folds:
                job.report("", repeat / repeats)
                fitted = classifier(kind, c, repeat).fit(design[train], labels[train])
                unfinished += getattr(fitted, "fit_status_", 0)
                is_tree = kind == "tree"
                held = design[test]
                scores[test] = fitted.predict_proba(held)[:, 1] - 0.5 if is_tree else fitted.decision_function(held)
                counts.append(np.bincount(2 * labels[test] + (scores[test] > 0), minlength=4))
            areas.append(auc(labels, scores))
    return summary(np.array(counts)) | {"auc": float(np.mean(areas)), "unfinished": int(unfinished)}


def summary(counts: Ints) -> dict[str, Any]:
    """A row a fold: true negatives, false positives, false negatives and true positives."""
    tn, fp, fn, tp = counts[(counts[:, 1] + counts[:, 3] > 0) & (counts[:, 2] + counts[:, 3] > 0)].T
    scores = (tp + tn) / (tn + fp + fn + tp), tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
    _, alarms, misses, hits = counts.sum(axis=0).tolist()
    return {
        "folds": len(counts),
        "kept": len(tp),
        "f1_defined": int((tp > 0).sum()),
        **{
            name: [float(each.mean()), float(each.std())] if len(tp) else [np.nan, np.nan]
            for name, each in zip(METRICS, scores, strict=True)
        },
        "pooled_f1": 2 * hits / (2 * hits + alarms + misses),
    }


def random_baseline(labels: Flags) -> tuple[float, float]:
    """The accuracy and F1 of guessing at the cohort's own rate: Equations 7 to 14."""
    rate = float(labels.mean())
    return rate**2 + (1 - rate) ** 2, rate
