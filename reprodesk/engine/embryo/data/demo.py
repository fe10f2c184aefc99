"""A simulated blastocyst lab, with PGT, frozen transfers and births. Every effect here is invented."""

import datetime as dt

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.embryo.data.fields import LOST_AT_WARMING, NO, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, Row

_FIRST_DAY = np.datetime64("2023-01-09")
_DAYS = 3 * 365
LAST_DAY = dt.date.fromisoformat(str(_FIRST_DAY + _DAYS))
_AWAITING_CHOICE = 4  # the last cycles, whose blastocysts are all still there to be ranked
_DAYS_UNTIL_KNOWN = {"hcg_positive": 11, "n_implanted": 30, "heartbeats": 30, "live_births": 280}
_LETTERS = np.array(["A", "B", "C"])


def simulated_lab(size: int = 700, seed: int = 7) -> Record:
    rng = np.random.default_rng(seed)
    retrievals = _retrievals(size, rng)
    embryos = _embryos(retrievals, rng)
    retrievals["blastocysts"] = embryos["gardner"].notna().groupby(embryos["retrieval"]).sum()
    retrievals["blastocysts"] = retrievals["blastocysts"].fillna(0)
    transfers = _Transfers(embryos, rng)
    for row, retrieval in enumerate(retrievals.to_dict("records")[: size - _AWAITING_CHOICE]):
        transfers.add_those_of(row, retrieval)
    return Record.of(retrievals, transfers.embryos(), pd.DataFrame(transfers.rows), simulated=True)


def _date(days: np.ndarray | int) -> np.ndarray:
    return np.asarray(_FIRST_DAY + np.asarray(days).astype("timedelta64[D]")).astype(str)


def _retrievals(size: int, rng: np.random.Generator) -> pd.DataFrame:
    day = np.sort(rng.integers(0, _DAYS - 10, size), kind="stable")
    row = np.arange(size)
    half = (size + 1) // 2
    comes_back = (row >= half) & (rng.random(size) < 0.3)
    patient = row - half * comes_back  # the row of her first retrieval
    last_day = np.full(size, _DAYS)
    last_day[patient[comes_back]] = day[comes_back] - _DAYS_UNTIL_KNOWN["live_births"]
    age = np.floor((26.5 + 18 * rng.beta(4, 3, size))[patient] + (day - day[patient]) / 365)
    amh = (rng.gamma(2.2, np.exp((33 - age) / 14)) + 0.1).round(1)
    oocytes = 3 + rng.poisson(3 + 2.2 * np.minimum(amh, 6))
    oocytes[-_AWAITING_CHOICE:] = 14
    mature = rng.binomial(oocytes, 0.82)
    tested = rng.random(size) < expit((age - 38) / 2)
    tested[-_AWAITING_CHOICE:] = np.arange(_AWAITING_CHOICE) == 1
    return pd.DataFrame(
        {
            "patient_id": [f"SIM-P{number + 1:04}" for number in patient],
            "cycle_id": [f"SIM-{number + 1:04}" for number in range(size)],
            "retrieval_date": _date(day),
            "retrieval_day": day,
            "last_transfer_day": last_day,
            "age": age,
            "bmi": (18 + rng.gamma(3, 2, size)).round(1)[patient],
            "amh": np.where(rng.random(size) < 0.2, np.nan, amh),
            "oocytes": oocytes,
            "mature_oocytes": mature,
            "fertilised": rng.binomial(mature, 0.75),
            "pgt_planned": np.where(tested, YES, NO),
        }
    )


def _embryos(retrievals: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """A row for each zygote. `takes` is its true chance in a receptive womb, and `liking` the embryologist's view."""
    owner = np.repeat(retrievals.index, retrievals["fertilised"])
    size = len(owner)
    age = retrievals["age"].to_numpy()[owner]
    vigour = rng.normal(0, 1, size)
    grows = rng.random(size) < expit(0.35 + vigour - 0.05 * (age - 35))
    icm, te = (np.digitize(rng.normal(-0.5 * vigour, 0.9), [-0.6, 0.6]) for _ in range(2))
    expansion = rng.choice([3, 4, 5], size, p=[0.2, 0.55, 0.25])
    to_blastocyst = rng.normal(111 - 4 * vigour, 7).clip(92, 138).round(1)
    day = 5 + (to_blastocyst > 114)
    merit = 0.7 - 0.3 * icm - 0.45 * te - 0.3 * (expansion == 3) - 0.035 * (to_blastocyst - 108)
    euploid = rng.random(size) < expit(0.5 - 0.17 * np.maximum(age - 33, 0) + 0.8 * merit)
    usable = grows & (icm + te < 4)
    biopsied = usable & (retrievals["pgt_planned"].to_numpy()[owner] == YES)
    result = np.where(rng.random(size) < 0.06, "mosaic", np.where(euploid, "euploid", "aneuploid"))
    blastocysts = pd.DataFrame(
        {
            "asebir": np.array(list("ABCC"))[np.minimum(np.maximum(te, icm - 1) + ((day == 6) & (te == 0)), 3)],
            "day": day,
            "gardner": [
                f"{stage}{inner}{outer}"
                for stage, inner, outer in zip(expansion, _LETTERS[icm], _LETTERS[te], strict=True)
            ],
            "expansion": expansion,
            "icm": _LETTERS[icm],
            "te": _LETTERS[te],
            "tb": to_blastocyst,
        }
    )
    return blastocysts.where(pd.Series(grows), axis=0).assign(
        cycle_id=retrievals["cycle_id"].to_numpy()[owner],
        embryo_id=pd.Series(owner).groupby(owner).cumcount() + 1,
        pgt=np.where(biopsied, result, np.array(None)),
        mosaic_level=np.where(biopsied & (result == "mosaic"), "low", np.array(None)),
        status=np.select([~grows, ~usable | (biopsied & (result == "aneuploid"))], ["arrested", "discarded"], "frozen"),
        retrieval=owner,
        takes=euploid * expit(1.5 + 0.7 * merit),
        liking=0.3 * icm
        + 0.4 * te
        + 0.4 * (day - 5)
        + 9 * (biopsied & (result == "mosaic"))
        + rng.normal(0, 0.2, size),
    )


class _Transfers:
    """The best liked first, until a birth, the last embryo, the couple's stopping, her next retrieval, or today."""

    def __init__(self, embryos: pd.DataFrame, rng: np.random.Generator) -> None:
        self._embryos = embryos
        self._rng = rng
        self.rows = list[Row]()
        self._status, self._takes = embryos["status"].to_numpy(object, copy=True), embryos["takes"].to_numpy()
        self._link = np.full(len(embryos), np.nan)
        usable = embryos[embryos["status"] == "frozen"].sort_values("liking", kind="stable")
        self._waiting = {row: list(group) for row, group in usable.groupby("retrieval").groups.items()}

    def embryos(self) -> pd.DataFrame:
        had_one = self._embryos["cycle_id"].isin([row["cycle_id"] for row in self.rows])
        return self._embryos.assign(
            status=self._status, transferred=pd.Series(NO, had_one.index).where(had_one), **{IN_TRANSFER: self._link}
        )

    def add_those_of(self, row: int, retrieval: Row) -> None:
        rng = self._rng
        waiting = self._waiting.get(row, [])
        fresh = retrieval["pgt_planned"] == NO and rng.random() < 0.45
        day = retrieval["retrieval_day"] + (5 if fresh else int(rng.integers(35, 90)))
        receptive = 1.5 - 0.03 * (retrieval["age"] - 35) + rng.normal(0, 0.7)
        number = 0
        while day < retrieval["last_transfer_day"] and (sent := self._take(waiting, fresh)):
            number += 1
            lining = round(rng.triangular(5.5, 10, 14), 1)
            outcome = self._outcome(sent, receptive - 0.45 * max(8 - lining, 0), retrieval["age"])
            self._status[sent], self._link[sent] = "transferred", len(self.rows)
            ended = not outcome["heartbeats"]  # then the births are known as soon as the scan is
            known = {
                name: value
                for name, value in outcome.items()
                if _DAYS - day > min(_DAYS_UNTIL_KNOWN[name], 30 if ended else _DAYS)
            }
            self.rows.append(
                {
                    KEY: len(self.rows),
                    "cycle_id": retrieval["cycle_id"],
                    "transfer_id": str(number),
                    "transfer_date": str(_date(day)),
                    "frozen_transfer": NO if fresh else YES,
                    "endometrium": lining,
                    **known,
                }
            )
            if outcome["live_births"] or rng.random() < 0.15:
                return
            fresh = False
            day = day + int(rng.integers(60, 150))

    def _take(self, waiting: list[int], fresh: bool) -> list[int]:
        wanted = 1 + (self._rng.random() < 0.15)
        sent = list[int]()
        while waiting and len(sent) < wanted:
            embryo = waiting.pop(0)
            if fresh or self._rng.random() < 0.96:
                sent.append(embryo)
            else:
                self._status[embryo] = LOST_AT_WARMING
        return sent

    def _outcome(self, sent: list[int], receptive: float, age: float) -> Row:
        rng = self._rng
        sacs = int((rng.random(len(sent)) < self._takes[sent]).sum() * (rng.random() < expit(receptive)))
        births = int(rng.binomial(sacs, expit(1.9 - 0.09 * max(age - 33, 0))))
        return {
            "hcg_positive": YES if sacs or rng.random() < 0.13 else NO,
            "n_implanted": sacs,
            "heartbeats": births + int(rng.binomial(sacs - births, 0.4)),
            "live_births": births,
        }
