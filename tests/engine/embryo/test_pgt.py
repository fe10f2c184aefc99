import pytest

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.embryo.data.embryo_sex import hidden
from reprodesk.engine.embryo.data.pgt import read_result

RESULTS = {
    "euploid": [
        "46,XX",
        "46, xy",
        "46XY",
        "Euploid (XX)",
        "euploid male",
        "Euploide, 46,XY",
        "46,XX euploid",
        "seq(1-22,X)x2",
        "seq(X,Y)x1,(1-22)x2",
        "arr[GRCh37] (1-22)x2,(XY)x1",
        "EUP",
    ],
    "aneuploid": [
        *("47,XY,+21", "45,X", "45,X0", "47,XXY", "69,XXX", "45,XX,-16", "46,XY,+21,-22", "46,XX,del(5)(p15)"),
        *("+21", "-16, +22", "Trisomy 21", "Aneuploid (+13)", "complex abnormal", "XXY", "-X", "XY, +21"),
        *("seq(21)x3", "seq(X)x1,(1-22)x2", "seq(X)x2,(Y)x1", "sseq (16)x1,(X,Y)x1", "ANEU", "Triploid"),
    ],
    "mosaic": [
        "Mosaic +21 (30%)",
        "mos 47,XY,+21/46,XY",
        "46,XX/45,X",
        "45,X[8]/46,XX[12]",
        "Mosaic +7",
        "Mosaic (+7)",
    ],
    "low mosaic": ["Low-level mosaic", "mosaico de bajo grado", "Mosaico bajo grado", "Mosaic (low)"],
    "high mosaic": ["High mosaic", "mosaic, high level", "Mosaico alto grado"],
}
UNCLEAR = [
    "XX",
    "46,XY,t(9;22)",
    "euploid?",
    "not euploid",
    "euploid +21",
    "euploid XXY",
    "47,XX,+21/48,XX,+21,+7",
    "ok",
    "47",
    "45,XX,rob(13;14)(q10;q10)",
    "47,XX,+21 (30%)",
    "seq(21)x2~3",
    "seq(21)x3[0.4]",
    "seq(21)x2",
]


@pytest.mark.parametrize("text, result", [(text, result) for result, texts in RESULTS.items() for text in texts])
def test_results_as_genetics_labs_write_them(text, result):
    assert read_result(text) == result


@pytest.mark.parametrize("text", UNCLEAR)
def test_what_is_not_surely_understood_is_a_question(text):
    with pytest.raises(Unreadable):
        read_result(text)


@pytest.mark.parametrize(
    "girl, boy",
    [
        ("seq(1-22,X)x2", "seq(X,Y)x1,(1-22)x2"),
        ("seq(X)x2,(21)x3", "seq(21)x3,(XY)x1"),
        ("47,XX,+21 (30%)", "47,XY,+21 (30%)"),
        ("Unaffected female", "Unaffected male"),
    ],
)
def test_nothing_is_left_to_tell_the_sex_by(girl, boy):
    assert hidden(girl) == hidden(boy)
