"""Public data: the UK register, trained on 2017 and tested on 2018, and Kromp's and McCoy's blastocysts."""

import numpy as np
import pandas as pd

from benchmarks.measuring import peak_megabytes, report, shared
from benchmarks.worlds import imported
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo import evidence
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.evidence.ploidy import held_out_biopsies
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.model.transfer_chances import TransferChances
from reprodesk.engine.embryo.ranking.prediction import predict
from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.plan import Plan, words_key

# Beside those that the importer recognises. Earlier pregnancies are left out: whether that column is filled in at
# all goes with the outcome.
KNOWN_AT_TRANSFER = (
    *("Date of embryo transfer", "Sperm source", "Stimulation used", "Specific treatment type"),
    *("Total eggs mixed", "Total embryos thawed", "Embryos stored for use by patient"),
)
UNKNOWN_AS_999 = {"Patient age at treatment": "age", "Date of embryo transfer": "Date of embryo transfer"}


def register(*years: int) -> Record:
    rows = pd.read_csv(shared("data/hfea/register-2017-2018.csv.gz"), dtype=str)
    plan = Plan(
        {header_key(header): "cycle_feature" for header in KNOWN_AT_TRANSFER},
        {words_key(header_key(header), name): {"999": "?", "999.0": "?"} for header, name in UNKNOWN_AS_999.items()},
        {"blank-outcome": "failed"},
    )
    return imported(rows[rows["Year of treatment"].astype(int).isin(years)], plan=plan)


def mccoy() -> Record:
    """The graded blastocysts, from the sheet that lists them."""
    rows = pd.read_excel(shared("data/mccoy/obo_deid.xlsx"), "Embryo data", engine="calamine", dtype=str)
    rows = rows.dropna(subset="Grade at biopsy")
    results = {"0": "euploid", "1": "aneuploid", "2": "aneuploid", "3": "mosaic", "4": "mosaic"}
    columns = {
        "patient_id": rows["Patient ID"],
        "cycle_id": "C" + rows["Cycle ID"],
        "embryo_id": rows.index,
        "age": rows["Age at egg collection"],
        "day": rows["Day tubed"],
        "icm": rows["Grade at biopsy"].str[0],
        "te": rows["Grade at biopsy"].str[1],
        "pgt": rows["Aneuploidy category"].map(results),
    }
    return imported(pd.DataFrame(columns))


def main() -> None:
    held = held_out_biopsies(mccoy(), 0, Job())
    assert held
    name = f"McCoy, AUC for being euploid in {len(held.euploid)} blastocysts of {held.women.max() + 1} patients"
    report(name, f"{held.auc(held.by_model).text()}; from age alone, {held.auc(held.by_age).text()}")

    model, later = train(register(2017), Job()), register(2018)
    seen = predict(model, later, Job()).merge(later.transfers[["cycle_id"]].assign(n_implanted=later.results["count"]))
    expected = TransferChances.of(model, later, later.with_outcome)
    loss = -np.log(expected.given_outcomes().likelihood).mean()
    report("Register, features", "; ".join(field.label for field in model.fields.values()))
    report(
        f"Register, log-loss of the sac count in {len(expected.sizes):,} transfers",
        f"{loss:.4f}",
        "at most 0.693",
        loss <= 0.693,
    )
    doubles = seen[(seen["n_transferred"] == 2) & seen["p_multiple"].notna()]
    expected, observed = doubles["p_multiple"].mean(), (doubles["n_implanted"] == 2).mean()
    figure = f"{expected:.1%} predicted, {observed:.1%} observed"
    report("Register, twins after a double transfer", figure, "within 1 point", abs(expected - observed) <= 0.01)
    peak = peak_megabytes("from benchmarks.real_embryos import *; train(register(2017, 2018), Job())")
    report("Register, memory to import and train on both years", f"{peak:,.0f} MB", "2 GB", peak < 2048)

    kromp = imported(*(pd.read_csv(shared(f"data/kromp/{name}.csv"), dtype=str) for name in ("cycles", "embryos")))
    figures = evidence.check(kromp, train(kromp, Job()), Job()).figures
    report("Kromp", "AUC {auc:.2f} ({auc_low:.2f} to {auc_high:.2f}). {sentence}".format(**figures))


if __name__ == "__main__":
    main()
