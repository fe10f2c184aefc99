"""A plain scikit-learn transcription of the EM of Hernández-González et al. 2022, as a baseline."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from reprodesk.engine.core.arrays import Floats

CLASSIFIERS = {"logistic": LogisticRegression, "forest": RandomForestClassifier, "boosting": GradientBoostingClassifier}


@dataclass
class Data:
    cycles: Floats
    embryos: Floats
    transfers: list[tuple[np.ndarray, int]]  # for each cycle, the rows transferred and how many implanted
    owner: np.ndarray


def prepared(*cohorts: tuple[pd.DataFrame, pd.DataFrame]) -> list[Data]:
    """One-hot and standardised as the first cohort is, with its means in the gaps."""

    def matrices(side: int, dropped: list[str]) -> list[Floats]:
        frames = [pd.get_dummies(cohort[side].drop(columns=dropped), dtype=float) for cohort in cohorts]
        first = frames[0]
        return [
            ((frame.reindex(columns=first.columns) - first.mean()) / first.std()).fillna(0).to_numpy()
            for frame in frames
        ]

    sides = matrices(0, ["CycleId", "nTransfEmb", "SuccessRate"]), matrices(1, ["CycleId", "EmbryoId", "Transfer"])
    found = []
    for (cycles, embryos), of_cycles, of_embryos in zip(cohorts, *sides, strict=True):
        sent = embryos[embryos["Transfer"] == "Yes"].groupby("CycleId").groups.values()
        counts = (cycles["SuccessRate"] * cycles["nTransfEmb"]).round().astype(int)
        found.append(
            Data(
                of_cycles,
                of_embryos,
                list(zip(map(np.array, sent), counts, strict=True)),
                embryos["CycleId"].to_numpy() - 1,
            )
        )
    return found


def e_step(data: Data, viable: Floats, receptive: Floats, theta: float) -> tuple[Floats, Floats, float, float]:
    """The two posteriors, θ by Eq. 9 as printed, and the mean log-likelihood."""
    q_viable, q_receptive, likelihoods = viable.copy(), receptive.copy(), []
    implanted = exposed = 0.0
    for cycle, (rows, count) in enumerate(data.transfers):
        takes, with_embryo, explained = theta * viable[rows], np.zeros(len(rows)), 0.0
        for chosen in combinations(range(len(rows)), count):
            flags = np.isin(range(len(rows)), chosen)
            chance = np.where(flags, takes, 1 - takes).prod()
            explained, with_embryo = explained + chance, with_embryo + chance * flags
        likelihoods.append(receptive[cycle] * explained + (1 - receptive[cycle]) * (count == 0))
        q_receptive[cycle] = r = receptive[cycle] * explained / likelihoods[-1]
        q_implanted = receptive[cycle] * with_embryo / likelihoods[-1]
        q_viable[rows] = (
            q_implanted + (r - q_implanted) * viable[rows] * (1 - theta) / (1 - takes) + (1 - r) * viable[rows]
        )
        implanted += (q_implanted * r * q_viable[rows]).sum()
        exposed += (r * q_viable[rows]).sum()
    return q_viable, q_receptive, implanted / exposed, float(np.log(np.maximum(likelihoods, 1e-6)).mean())


def chances(classifier: Any, inputs: Floats) -> Floats:
    return classifier.predict_proba(inputs)[:, 1].clip(1e-9, 1 - 1e-9)


def run(data: Data, kind: str, steps: int, seed: int = 0) -> tuple[Any, Any, float]:
    """One start. Every row is given to the classifiers twice, as a yes and as a no, with its weight."""
    rng = np.random.default_rng(seed)
    viable, receptive, theta, _ = e_step(data, rng.random(len(data.embryos)), rng.random(len(data.cycles)), 0.5)
    for _ in range(steps):
        fitted = [
            CLASSIFIERS[kind](random_state=seed).fit(
                np.vstack([inputs, inputs]),
                np.repeat([1, 0], len(inputs)),
                sample_weight=np.append(weights, 1 - weights).clip(0),
            )
            for inputs, weights in ((data.embryos, viable), (data.cycles, receptive))
        ]
        viable, receptive, theta, _ = e_step(
            data, chances(fitted[0], data.embryos), chances(fitted[1], data.cycles), theta
        )
    return fitted[0], fitted[1], theta


def log_loss(fitted: tuple[Any, Any, float], data: Data) -> float:
    return -e_step(data, chances(fitted[0], data.embryos), chances(fitted[1], data.cycles), fitted[2])[3]
