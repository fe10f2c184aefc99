import pandas as pd
import pytest

from reprodesk.engine.core import language
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.reports.evidence import Measure
from reprodesk.engine.reports.plots import Axis, Plot
from reprodesk.engine.reports.waterfall import Bar
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.study.browsing import arrange


@pytest.fixture(autouse=True)
def spanish_marks():
    def write_date(date):
        return "/".join(reversed(date.split("-")))

    language.use(language.Language("es", lambda source: {"yes": "sí"}.get(source, ""), ",", ".", write_date))
    yield
    language.use(language.Language())


def test_figures_take_the_local_marks():
    assert Estimate(0.5, -0.25, 1).text() == "0,50 (−0,25 to 1,00)"
    assert [Measure("", form).text(1234.5) for form in (",", ".1f")] == ["1.234", "1234,5"]
    assert [Bar("step", "", 0.5, end).figure for end in (0.475, 0.49999)] == ["−2,5", "+0,0"]
    assert Plot("", Axis(percent=True), Axis(), []).text("x", 0.125) == "12,5%"


def test_what_a_table_shows_is_found_and_is_read_back():
    table = pd.DataFrame({"age": [33.5, 40], "pregnant": ["yes", "no"], "date": ["2024-03-25", "2023-01-02"]})
    fields = [FIELDS[name] for name in table]
    for field, value, shown in zip(fields, table.iloc[0], ("33,5", "sí", "25/03/2024"), strict=True):
        assert field.cell_text(value) == shown
        assert arrange(table, shown, None, None, False, Job(), fields).tolist() == [0]
        assert parse_cells([shown], field, "", Plan()).values == [value]
