"""Taking an erased patient's ID out of what staff typed about somebody or something else."""

import re

ERASED = "***"  # stands for her ID
_SHORTEST_ID = 5  # a shorter one could as well be a year, a grade or an embryo's number


def without_mention(text: str, patient: str) -> str:
    if len(patient) < _SHORTEST_ID:
        return text
    return re.sub(rf"(?<!\w){re.escape(patient)}(?!\w)", ERASED, text, flags=re.IGNORECASE)
