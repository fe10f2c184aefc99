"""Training and validating, beside the paper's EM as plainly transcribed. Simulated data."""

import time

import numpy as np

from benchmarks import paper_em
from benchmarks.blastocyst_lab import lab
from benchmarks.measuring import best_of, report
from benchmarks.worlds import imported, simulated, tables
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo import evidence
from reprodesk.engine.embryo.model.published_em import AS_PUBLISHED, Effort
from reprodesk.engine.embryo.model.training import train, train_on
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.embryo.model.transfer_chances import TransferChances

ONE_START = Effort(1, AS_PUBLISHED.steps)


def main() -> None:
    files, fresh_files = tables("textbook", 604, 0)[:2], tables("textbook", 3000, 1)[:2]
    record, fresh = imported(*files), imported(*fresh_files)
    (data, fresh_data), examples = paper_em.prepared(files, fresh_files), training_set_of(record)
    seconds = {}
    for kind in paper_em.CLASSIFIERS:
        start = time.perf_counter()
        theirs = paper_em.run(data, kind, ONE_START.steps)
        seconds[kind], start = time.perf_counter() - start, time.perf_counter()
        model = train_on(examples, record, Job(), f"em-{kind}", 0, effort=ONE_START, for_ranking=False)
        own = time.perf_counter() - start
        figure = f"{own:.1f} s against {seconds[kind]:.1f} s: {seconds[kind] / own:.1f}× faster"
        report(f"Published EM, {kind}, one start of 100 steps", figure, "3×", seconds[kind] >= 3 * own)
        likelihood = TransferChances.of(model, fresh, fresh.with_outcome).given_outcomes().likelihood
        losses = -np.log(np.maximum(likelihood, 1e-6)).mean(), paper_em.log_loss(theirs, fresh_data)
        report("  held-out log-loss", "{:.3f} against {:.3f}".format(*losses), "as good", losses[0] <= losses[1])

    whole = seconds["boosting"] * AS_PUBLISHED.restarts
    report("The paper's boosted EM, extrapolated from one start to ten", f"{whole:.0f} s")
    training = best_of(lambda: train(record, Job()))
    validating = best_of(lambda: evidence.check(record, train(record, Job()), Job()), 2)
    for name, own, least in (("train", training, 100), ("validate", validating, 20)):
        report(
            f"Default {name}, 604 cycles", f"{own:.2f} s: {whole / own:,.0f}× faster", f"{least}×", whole >= least * own
        )
    blastocysts = lab("textbook", 1500, 0)[0]
    own = best_of(lambda: train(blastocysts, Job()))
    figure = f"{own:.2f} s: {whole / own:,.0f}× faster"
    report("Default train, a blastocyst lab of 1,500 retrievals", figure, "200×", whole >= 200 * own)
    times = [training]
    for cycles in (6040, 60_400):
        larger = simulated("textbook", cycles, 0)[0]
        times.append(best_of(lambda: train(larger, Job()), 2))  # noqa: B023
        report(
            f"Default train, {cycles:,} cycles",
            f"{times[-1] / times[-2]:.1f}× the time of a tenth",
            "12×",
            times[-1] <= 12 * times[-2],
        )


if __name__ == "__main__":
    main()
