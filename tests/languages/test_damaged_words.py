import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.study import model_file


@pytest.mark.parametrize(
    "headline",
    [
        {"$message": ["Day {day}", {"other": 1}]},
        {"$message": ["Day {day.real}", {"day": 1}]},
        {"$message": ["Day {day:.0f}", {"day": "one"}]},
        {"$message": ["Day {day:.0f}", {"day": 10**400}]},
        {"$lower": [5]},
        {"$number": []},
    ],
)
def test_a_model_whose_verdict_cannot_be_worded_is_refused_as_damaged(headline):
    content = model_file.pack({"study": "scan", "verdict": {"headline": headline}}, {})
    with pytest.raises(Refusal, match="is damaged"):
        model_file.study_of(content, "file")
