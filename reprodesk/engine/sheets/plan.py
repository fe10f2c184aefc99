"""What the user has said about how to read some files."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from reprodesk.engine.sheets.marks import mark_of, tag_of

IGNORE = "ignore"
SKIP = "skip"
OF_A_COLUMN = "column-"  # begins the key of any question that has a column's key in it
_OF_A_SHEET = "sheet-"


def words_key(column_key: str, field_name: str) -> str:
    """Meanings belong to one column: another file's 2 need not be this file's 2."""
    return f"{column_key} as {field_name}"  # as written


def parts_of_words_key(key: str) -> tuple[str, str]:
    """The column's key and the field's name."""
    column_key, _, field_name = key.partition(" as ")  # as written
    return column_key, field_name


def sheet_key(sheet: int, topic: str = "") -> str:
    """For a question about one sheet of the files in hand, whose answer is not remembered."""
    return f"{_OF_A_SHEET}{sheet + 1}-{topic}".rstrip("-")


def signature_of(column_keys: Iterable[str]) -> str:
    """The same for the same columns in any order."""
    return hashlib.sha256("\n".join(sorted(column_keys)).encode()).hexdigest()


def _said_of(key: str, said: Mapping[str, str]) -> str:
    return said.get(key) or said.get(mark_of(key), "")


@dataclass
class Plan:
    """What the user has said about how to read some files."""

    # These hold for any export of the same shape, and are remembered, as `remembering.py` explains.
    columns: dict[str, str] = field(default_factory=dict)  # column key -> field name, own level or IGNORE
    words: dict[str, dict[str, str]] = field(default_factory=dict)  # words_key -> cell text -> read as
    answers: dict[str, str] = field(default_factory=dict)  # question key -> choice
    own_kinds: dict[str, tuple[str, str]] = field(default_factory=dict)  # column key -> (field name, kind)
    confirmed: dict[str, list[str]] = field(default_factory=dict)  # words_key -> outcome words the user has seen
    layout: list[str] = field(default_factory=list)  # the keys of the columns that all this was said of
    by_layout: dict[str, dict[str, str]] = field(default_factory=dict)  # a sheet's signature -> its own `columns`

    # These belong to the files in hand. Sheets, rows and columns count from 0.
    sheet_columns: dict[tuple[int, str], str] = field(default_factory=dict)
    header_rows: dict[int, int] = field(default_factory=dict)
    skipped_sheets: set[int] = field(default_factory=set)
    edits: dict[int, dict[tuple[int, int], str]] = field(default_factory=dict)
    left_out: dict[int, set[int]] = field(default_factory=dict)
    sheet_keys: dict[int, list[str]] = field(default_factory=dict)  # the keys of each sheet's columns, once it is read
    disproved: set[str] = field(default_factory=set)  # the questions whose answer one of the columns has contradicted

    def skips(self, sheet: int) -> bool:
        return sheet in self.skipped_sheets or self.answers.get(sheet_key(sheet)) == SKIP

    def targets(self, sheet: int, keys: Sequence[str]) -> list[str]:
        """What the user chose for each column of a sheet, or "". The more particular choice comes first."""
        of_this_layout = self.by_layout.get(signature_of(keys), {})
        return [
            self.sheet_columns.get((sheet, key)) or _said_of(key, of_this_layout) or _said_of(key, self.columns)
            for key in keys
        ]

    def answer(self, question_key: str) -> str:
        """Empty if there is none."""
        return _said_of(question_key, self.answers)

    def has_other_layout(self, keys: Iterable[str]) -> bool:
        """Columns that were only added, or only dropped, do not make it another."""
        now = set(map(tag_of, keys))
        then = set(map(tag_of, self.layout))
        return not (now <= then or now >= then)

    def choose_everywhere(self, key: str, target: str) -> None:
        self.columns[key] = target
        for chosen in self.by_layout.values():
            chosen.pop(key, None)
            chosen.pop(mark_of(key), None)

    def to_remember(self) -> dict[str, Any]:
        """A choice is kept for sheets like its own, and for any sheet unless another has that header otherwise.

        This may hold any cell's text. `remembering.to_keep` gives what may be stored.
        """
        columns = dict(self.columns)
        by_layout = {signature: dict(chosen) for signature, chosen in self.by_layout.items()}
        signatures = {sheet: signature_of(keys) for sheet, keys in self.sheet_keys.items()}
        for (sheet, key), target in self.sheet_columns.items():
            sharing = [other for other, keys in self.sheet_keys.items() if key in keys]
            if all(self.sheet_columns.get((other, key)) == target for other in sharing):
                columns[key] = target
            alike = [other for other in sharing if signatures[other] == signatures.get(sheet)]
            if alike and all(self.sheet_columns.get((other, key), target) == target for other in alike):
                by_layout.setdefault(signatures[sheet], {})[key] = target
        return {
            "columns": columns,
            "by_layout": by_layout,
            "words": self.words,
            "answers": {key: each for key, each in self.answers.items() if not key.startswith(_OF_A_SHEET)},
            "own_kinds": self.own_kinds,
            "confirmed": self.confirmed,
            "layout": self.layout,
        }

    @classmethod
    def remembered(cls, saved: dict[str, Any]) -> "Plan":
        return cls(
            dict(saved.get("columns", {})),
            {name: dict(words) for name, words in saved.get("words", {}).items()},
            dict(saved.get("answers", {})),
            {key: (name, kind) for key, (name, kind) in saved.get("own_kinds", {}).items()},
            {key: list(words) for key, words in saved.get("confirmed", {}).items()},
            list(saved.get("layout", [])),
            {signature: dict(chosen) for signature, chosen in saved.get("by_layout", {}).items()},
        )
