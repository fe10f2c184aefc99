"""The messages that format 1 could save, as patterns that find them in its text."""

import json
import re
from dataclasses import dataclass
from functools import cache
from string import Formatter

from reprodesk.engine.core import resources

LANGUAGES = ("en", "es")
# These values are the user's own text. The messages that hold the first kind fill a line.
_TYPED = {"cycle_id", "patient_id", "transfer_id", "made_by"}
_NAMES = {"site", "identity", "version"}
_TYPED_REASON = "Reason: {reason}"  # as written: in other messages, the reason is ReproDesk's
_WITHIN_A_SENTENCE = r"(?:(?!\. [A-Z#]).)*?"
_TELLING_LETTERS = 10


@dataclass(frozen=True)
class Template:
    """A message, as one language wrote it."""

    source: str
    literals: tuple[str, ...]  # the text before each value, and that after the last
    forms: dict[str, str]  # the format of each value, in order: empty unless it is a number
    own: frozenset[str]  # the values that are never reworded
    pattern: re.Pattern[str]

    @property
    def fills_a_line(self) -> bool:
        return bool(self.own - _NAMES)

    @property
    def is_telling(self) -> bool:
        """Whether it has words enough that a match is no accident, as one of "{others} and {last}" could be."""
        return sum(map(str.isalpha, "".join(self.literals))) >= _TELLING_LETTERS


def former_messages() -> dict[str, dict[str, str]]:
    """By subject, each English source with its Spanish. The file is as released, and never changes."""
    return json.loads(resources.read_bytes("format-1-messages.json"))


@cache
def templates_of(subject: str, language: str) -> list[Template]:
    """The longest first. Where two messages were worded alike they mean the same, and the first is taken."""
    messages = former_messages()
    by_wording: dict[tuple[str, ...], Template] = {}
    for source, spanish in (messages["all"] | messages[subject]).items():
        template = _template(source, source if language == "en" else spanish)
        by_wording.setdefault(template.literals, template)
    return sorted(by_wording.values(), key=lambda template: -sum(map(len, template.literals)))


def _template(source: str, written: str) -> Template:
    own = {"reason"} if source == _TYPED_REASON else _TYPED | _NAMES
    literals = [""]
    forms: dict[str, str] = {}
    pattern = ""
    for literal, name, form, _ in Formatter().parse(written.partition("##")[0]):
        literals[-1] += literal
        pattern += re.escape(literal)
        if name is None:
            continue
        value = ".+?" if name in own - _NAMES else _WITHIN_A_SENTENCE
        pattern += rf"(?P={name})" if name in forms else rf"(?P<{name}>{value})"
        forms[name] = form or ""
        literals.append("")
    return Template(source, tuple(literals), forms, frozenset(own & set(forms)), re.compile(pattern))
