import pytest

from reprodesk.ui.embryo.order_table import OrderTable
from tests.engine.embryo.test_outlook import patient, ranked


@pytest.mark.parametrize(("written", "shown"), [("", "Untested"), ("untested", "Untested"), ("no result", "No result")])
def test_an_embryo_with_no_result_shows_its_chances_of_being_euploid_and_of_a_birth(user, qtbot, written, shown):
    ranking = ranked(patient(f"B,{written}", "B,euploid"))
    qtbot.addWidget(table := OrderTable())
    table.show_ranking(ranking, [], with_excluded=False)
    untested = ranking.table.iloc[1]
    assert user.column(table, "PGT") == ["✓ euploid", f"{shown}; chance of euploid {untested['chance_euploid']:.0%}"]
    assert user.column(table, "Birth") == [f"{each:.0%}" for each in ranking.table["chance_birth"]]
