"""What a banner does to the header beneath it.

A header is read alone only under a banner that is known to be harmless. Under any other, the two are one header, which
is read if it is recognised, as "Donor Age" is. If it is not, the header alone is at most proposed.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache, cached_property

from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.blocks import BLOCK_BANNER, block_of
from reprodesk.engine.sheets.headers import Recogniser, is_his
from reprodesk.engine.sheets.heading import Heading
from reprodesk.engine.sheets.likeness import Likeness, Terms, listed_terms, terms_of

_DAYS = frozenset(f"d{day}" for day in range(10))
_LEVELS_OF_NO_PERSON = ("embryo", "transfer")
_MOST_WORDS_IN_A_BANNER = 4
_YEAR = re.compile(r"\b(19|20)\d\d\b")


@cache
def _words(name: str) -> Terms:
    return frozenset().union(*map(terms_of, read_toml("header-words.toml")["banners"].get(name, ())))


def has_a_titles_word(text: str) -> bool:
    return not terms_of(text).isdisjoint(_words("titles"))


def reads_like_a_title(text: str) -> bool:
    return has_a_titles_word(text) or len(terms_of(text)) > _MOST_WORDS_IN_A_BANNER or bool(_YEAR.search(text))


def _together(banner: str, header: str) -> str:
    """Before a header, "él" would pass for the article."""
    return f"{header} {banner}" if is_his(banner) else f"{banner} {header}"


def _is_vague(header: str) -> bool:
    return terms_of(header) <= _words("vague")


def _is_of_an_earlier_occasion(terms: Terms) -> bool:
    return "previous" in terms and not terms.isdisjoint(_words("occasions"))


def _is_of_another_person(terms: Terms) -> bool:
    return "woman" not in terms and not terms.isdisjoint(_words("others"))


class Banners:
    """Decides how a header is read under a banner or a title."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._neutral = _words("neutral") | _words("fillers") | _words(f"neutral_for_{recogniser.schema.study}")
        self._harmless = self._neutral | _words("topics")

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self._recogniser.schema)

    def is_understood(self, text: str) -> bool:
        """Whether any of its words has a meaning in a banner."""
        return not terms_of(text).isdisjoint(self._harmless | _DAYS | _words("others") | {"previous"})

    def under_banner(self, heading: Heading, banner: str, is_repeated: bool) -> Heading:
        """`is_repeated` says that another column has the same name."""
        fields = self._recogniser.fields_it_may_be(heading.header)
        terms = terms_of(banner) - self._neutral
        depends_on_it = _is_vague(heading.header) or any(field.at_transfer for field in fields)
        may_complete_it = is_repeated or not fields or not terms <= self._harmless or (terms and depends_on_it)
        if may_complete_it and (joined := self._recognised_together(banner, heading.header)):
            return replace(heading, header=joined)
        telling = terms - self._own_terms(fields)
        is_anothers = _is_of_another_person(telling) or _is_of_an_earlier_occasion(terms_of(banner))
        if is_anothers and not fields:
            return self._withheld(heading, banner, heading.proposed)
        if not fields or self._leaves_as_it_is(telling, heading.header, fields):
            return heading
        return self._withheld(heading, banner, () if is_repeated else fields)  # nothing says which of the two it is

    def under_title(self, heading: Heading, title: str, is_repeated: bool, heads_the_table: bool) -> Heading:
        """A title changes nothing, unless it speaks of another person or time, or completes the header."""
        fields = self._recogniser.fields_it_may_be(heading.header)
        terms = terms_of(title) - _words("fillers") - terms_of(heading.header)
        if heads_the_table:  # "Donor cycles" and "Previous cycles" are titles, but "Partner" is not
            is_anothers = _is_of_another_person(terms) and terms <= _words("others") | {"oocyte"}
        else:
            is_anothers = _is_of_another_person(terms) or _is_of_an_earlier_occasion(terms)
        if is_anothers and not any(field.kind is Kind.ID for field in fields):
            return self.under_banner(heading, title, is_repeated)
        if is_repeated or not fields or terms <= _DAYS or BLOCK_BANNER.fullmatch(fold(title)):
            return replace(heading, header=self._recognised_together(title, heading.header) or heading.header)
        return heading

    def _recognised_together(self, banner: str, header: str) -> str:
        """Also without words that add nothing, as in "Donor details" and "Cleavage, day 3"."""
        is_a_day = not terms_of(banner).isdisjoint(_DAYS)
        idle = self._harmless if is_a_day else _words("fillers")
        short = " ".join(word for word in banner.split() if not terms_of(word) or not terms_of(word) <= idle)
        for joined in (_together(banner, header), _together(short, header)):
            if terms_of(short) and self._recogniser.fields_it_may_be(joined):
                return joined
        is_a_block = BLOCK_BANNER.fullmatch(fold(banner)) and block_of(f"{banner} {header}", self._recogniser)
        return f"{banner} {header}" if is_a_block else ""

    def _own_terms(self, fields: Collection[Field]) -> Terms:
        """The words that say only what such a column is: "Baseline" over FSH, and "Partner" over his sperm count."""
        own = frozenset().union(*(self._likeness.own_terms(field) | {field.level} for field in fields))
        return own | {"partner"} if "sperm" in own else own

    def _leaves_as_it_is(self, terms: Terms, header: str, fields: Collection[Field]) -> bool:
        """`terms` are the banner's, less those that are neutral or the header's own."""
        if not terms <= self._harmless | _DAYS or (terms and _is_vague(header)):
            return False
        if terms.isdisjoint(_DAYS):
            return True
        has_other_days = any(self._recogniser.candidates(f"{day} {header}") for day in _DAYS)
        is_measured_on_her = any(field.unit and field.level != "embryo" for field in fields)
        return not has_other_days and not is_measured_on_her

    def _withheld(self, heading: Heading, banner: str, fields: Collection[Field]) -> Heading:
        proposed = tuple(field for field in fields if _may_be_proposed(field, terms_of(banner)))
        return replace(heading, header=_together(banner, heading.header), doubted_banner=banner, proposed=proposed)


def _may_be_proposed(field: Field, banner: Terms) -> bool:
    if _is_of_an_earlier_occasion(banner):
        return False
    if _is_of_another_person(banner):  # a banner that is typed once may have run on past its own columns
        return field.level in _LEVELS_OF_NO_PERSON
    is_of_one_moment = field.role is Role.OUTCOME or bool(field.at_transfer)
    return not is_of_one_moment or banner.isdisjoint(listed_terms("contrary"))
