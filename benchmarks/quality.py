"""Whether Lab quality finds a simulated lab's faults, how soon, and how often it finds what is not there."""

import argparse
import datetime as dt
import importlib.util
import statistics
import time
from dataclasses import replace

import numpy as np

from benchmarks.measuring import report, shared
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import LOST_AT_WARMING
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.indicators import Stage
from reprodesk.engine.embryo.quality.review import Review
from reprodesk.engine.embryo.quality.selection import Selection

_spec = importlib.util.spec_from_file_location("clinic", shared("tools/clinic.py"))
clinic = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(clinic)
EXPORTED = clinic.EXPORTED.date()


def simulated(fault: str, seed: int, size: int = 1500) -> Record:
    """As its three files would be imported, without the time that takes."""
    lab = clinic.simulate(size, seed, replace(clinic.Lab(), **clinic.FAULTS[fault]))
    retrievals = lab.retrievals.astype({"retrieval_date": "str"})
    transfers = lab.transfers.astype({"transfer_date": "str"}).assign(**{KEY: lambda rows: rows.index + 1.0})
    grades = lab.embryos["gardner"].astype("str").str
    embryos = lab.embryos.replace({"status": {"did not survive": LOST_AT_WARMING}}).assign(
        expansion=grades[0].astype(float), icm=grades[1], te=grades[2]
    )
    embryos[IN_TRANSFER] = embryos.pop("transfer_id").map(transfers.set_index("transfer_id")[KEY])
    return Record.of(retrievals, embryos, transfers, simulated=True)


def findings(record: Record, day: dt.date = EXPORTED) -> list[Finding]:
    """From only the results that were due by that day."""
    return Review(record, day, Job()).watch(Job()).findings


def days_to_alarm(record: Record, lot: str) -> float:
    """Looking every other day."""
    start = dt.date.fromisoformat(record.retrievals["retrieval_date"][record.retrievals["media_lot"] == lot].min())
    for days in range(10, 92, 2):
        found = findings(record, start + dt.timedelta(days))
        if any(each.indicator.stage is Stage.CULTURE and each.until > start and each.ongoing for each in found):
            return days
    return np.inf


def ever_found(record: Record) -> int:
    """By someone who looks every month. A finding that goes and comes back counts once."""
    seen: list[Finding] = []
    for days in range(0, 365 * clinic.YEARS - 30, 30)[::-1]:
        for new in findings(record, EXPORTED - dt.timedelta(days)):
            if not any(_are_the_same(new, old) for old in seen):
                seen.append(new)
    return len(seen)


def _are_the_same(one: Finding, other: Finding) -> bool:
    overlap = one.since <= other.until and other.since <= one.until
    return overlap and (one.indicator.stage, one.by, one.group) == (other.indicator.stage, other.by, other.group)


def measure_lot(seeds: range) -> None:
    named, others, delays = 0, 0, []
    for seed in seeds:
        record = simulated("lot", seed)
        found = [(each.by, each.group) for each in findings(record)]
        named += ("media_lot", "L17") in found
        others += sum(each != ("media_lot", "L17") for each in found)
        delays.append(days_to_alarm(record, "L17"))
    report("lot, named", f"{named} of {len(seeds)}, with {others} other findings", "90%", named >= 0.9 * len(seeds))
    median = statistics.median(delays)
    report("lot, median days to the alarm", f"{median:g}", "30 or less", median <= 30)


def measure_hands(seeds: range) -> None:
    right = ("icsi_damage", "embryologist", "E3")
    found = [
        (each.indicator.name, each.by, each.group) for seed in seeds for each in findings(simulated("hands", seed))
    ]
    named = found.count(right)
    figure = f"{named} of {len(seeds)}, with {len(found) - named} other findings"
    report("hands, named", figure, "90%", named >= 0.9 * len(seeds))


def measure_false(fault: str, seeds: range, monthly: int) -> None:
    at_the_end, put_down_to_patients, ever = [], 0, []
    for seed in seeds:
        record = simulated(fault, seed)
        summary = Review(record, EXPORTED, Job()).summary(Selection(), Job())
        at_the_end.append(len(summary.findings))
        put_down_to_patients += bool(summary.case_mix)
        if len(ever) < monthly:
            ever.append(ever_found(record))
    for name, counts in (("read once", at_the_end), ("read every month", ever)):
        if counts:
            rate = 3 * statistics.mean(counts) / clinic.YEARS
            report(f"{fault}, {name}, false findings in 3 years ({len(counts)} labs)", f"{rate:.2f}", "1", rate <= 1)
    report(f"{fault}, a fall put down to the patients", f"{put_down_to_patients} of {len(seeds)}")


def processor_seconds(record: Record) -> float:
    start = time.process_time()
    Review(record, EXPORTED, Job()).summary(Selection(), Job())
    return time.process_time() - start


def measure_speed() -> None:
    records = (simulated("lot", 0, size) for size in (5_000, 50_000))
    small, large = (min(map(processor_seconds, [record] * 2)) for record in records)
    report("5,000 and 50,000 retrievals", f"{small:.2f} s and {large:.2f} s", "12 times", large <= 12 * small)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--monthly", type=int, default=10, help="how many of the labs are also read every month")
    arguments = parser.parse_args()
    seeds = range(arguments.seeds)
    measure_lot(seeds)
    measure_hands(seeds)
    for fault in ("none", "casemix"):
        measure_false(fault, seeds, arguments.monthly)
    measure_speed()


if __name__ == "__main__":
    main()
