"""How like a header is to what a field is called, in spite of abbreviations, slips and words of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from reprodesk.engine.core.fields import Field, Kind, Role, Schema
from reprodesk.engine.core.language import in_english
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.sheets.headers import header_words, is_his, unit_named

# A term is the one spelling of words that mean the same: "egg", "Ovocitos" and "oocyte" are all "oocyte".
Terms = frozenset[str]
Senses = Mapping[str, float]  # the terms that a word may be, each with how surely

_DATE_FORMAT = re.compile(r"\b(?:(?:dd|mm|yy|yyyy|aa|aaaa)\b[-/.]?){3}", re.IGNORECASE)
_GUESSED = 0.9  # how surely a word is the one that it abbreviates or misspells
_OPTIONAL_WEIGHT = 0.05
_LEAST_COVERED = 0.65  # two words of three
_COST_OF_A_SPARE_WORD = 0.06
_COST_OF_A_STRANGE_WORD = 0.2
_SHORTEST_ABBREVIATION = 3
_SHORTEST_MISSPELT = 5
_SHORTEST_ROOT = 7


@dataclass(frozen=True)
class Resemblance:
    """Of one header to one field. With a score of 0 the header does not name the field, nor speak against it."""

    score: float = 0.0
    has_strange_word: bool = False  # which may make it anything else, as in "Endometrial volume"

    @property
    def names_it(self) -> bool:
        return self.score > 0 and not self.has_strange_word


@cache
def _thesaurus() -> dict[str, str]:
    entries = read_toml("header-words.toml")["same"]
    return {_singular(word): term for term, words in entries.items() for word in (term, *words)}


@lru_cache(maxsize=10_000)
def _singular(word: str) -> str:
    return re.sub(r"(?<=[a-z]{3}[lnrd])es$|(?<=[a-z]{2}[^s])s$|(?<=[a-z]{3}[lnrd])e$", "", word)


def _term(word: str) -> str:
    return _thesaurus().get(_singular(word), _singular(word))


@cache
def listed_terms(name: str) -> Terms:
    return frozenset(map(_term, read_toml("header-words.toml")[name]))


def _words(text: str) -> list[str]:
    """With "EggsCollected" as two words, and "egg collection" as one."""
    spaced = re.sub(r"(?<=[A-Za-z][a-z])(?=[A-Z])", " ", _DATE_FORMAT.sub(" ", text))
    words = (*header_words(spaced), "his") if is_his(text) else header_words(spaced)
    return _one_word().findall(" ".join(words))


@cache
def _one_word() -> re.Pattern[str]:
    phrases = [phrase for words in read_toml("header-words.toml")["same"].values() for phrase in words if " " in phrase]
    return re.compile(rf"(?:{'|'.join(phrases)})\b|\S+")


def _has_digit(term: str) -> bool:
    return any(map(str.isdigit, term))


@lru_cache(maxsize=10_000)
def terms_of(text: str) -> Terms:
    return frozenset(map(_term, _words(text[:200])))


class Likeness:
    """Compares headers with the names, labels and synonyms of a schema's fields."""

    def __init__(self, schema: Schema) -> None:
        self._fields = list(schema.fields.values())
        self._names: dict[str, set[Terms]] = defaultdict(set)  # by field
        self._plurals: dict[str, set[str]] = defaultdict(set)  # by field
        self._term_of = dict(_thesaurus())  # by spelling
        also_called = read_toml("header-words.toml")["also_called"].get(schema.study, {})
        for field in self._fields:
            synonyms = [*schema.synonyms.get(field.name, ()), *also_called.get(field.name, ())]
            for text in (field.name, in_english(field.label), *synonyms):
                words = _words(text)
                self._names[field.name].add(frozenset(map(_term, words)))
                self._plurals[field.name].update(filter(_is_plural, words))
                self._term_of.update({_singular(word): _term(word) for word in words})
        never = read_toml("header-words.toml")["never_proposed"].get(schema.study, {})
        self._never = {name: frozenset(map(_term, words)) for name, words in never.items()}
        self._own_terms = {name: frozenset().union(*names) for name, names in self._names.items()}
        self._term_of |= {
            term: term for name in ("optional", "implied", "harmless", "contrary") for term in listed_terms(name)
        }

    def own_terms(self, field: Field) -> Terms:
        """The words of all its names."""
        return self._own_terms[field.name]

    def to_fields(self, header: str) -> dict[Field, Resemblance]:
        """Every field but those that the header speaks against, as "Partner age" does against the woman's."""
        words = _words(header)
        senses = [self._senses(word) for word in words]
        sureness: dict[str, float] = {}
        for sense in senses:
            sureness |= {term: max(how_surely, sureness.get(term, 0)) for term, how_surely in sense.items()}
        plurals = set(filter(_is_plural, words))
        is_plain = listed_terms("contrary").isdisjoint(sureness)
        found = {}
        for field in self._fields:
            if self._is_ruled_out(field, sureness, plurals):
                continue
            if is_plain and self._own_terms[field.name].isdisjoint(sureness):
                found[field] = Resemblance()
                continue
            unit, _ = unit_named(words, field)
            without_unit = [sense for place, sense in enumerate(senses) if place not in unit]
            if (resemblance := self._resemblance(field, without_unit, sureness)) is not None:
                found[field] = resemblance
        return found

    def _is_ruled_out(self, field: Field, sureness: Senses, plurals: set[str]) -> bool:
        """By the field's own list of words, or as an ID by a plural: the number of embryos is no embryo's number."""
        if not self._never.get(field.name, frozenset()).isdisjoint(sureness):
            return True
        return field.kind is Kind.ID and not plurals <= self._plurals[field.name]

    def _senses(self, word: str) -> Senses:
        word = _singular(word)
        if word in self._term_of:
            return {self._term_of[word]: 1.0}
        if _has_digit(word) or len(word) < _SHORTEST_ABBREVIATION:
            return {word: 1.0}
        spellings = [known for known in self._term_of if known.startswith(word) or _same_root(known, word)]
        if len(word) >= _SHORTEST_MISSPELT:
            slips = 1 + len(word) // 10
            near = process.extract(word, list(self._term_of), scorer=OSA.distance, score_cutoff=slips)
            spellings += [known for known, _, _ in near if known[0] == word[0]]
        return {self._term_of[known]: _GUESSED for known in spellings} or {word: 1.0}

    def _resemblance(self, field: Field, words: list[Senses], sureness: Senses) -> Resemblance | None:
        """By the best of the field's names. `sureness` holds every term that the header may have."""
        if field.kind is Kind.ID and "number" in sureness:
            sureness = {**sureness, "id": 1.0}
        found = [] if _is_contrary(words, field) else [Resemblance()]
        for name in self._names[field.name]:
            covered = _covered(name, sureness, field)
            rest = [sense for sense in words if name.isdisjoint(sense)]
            if covered >= _LEAST_COVERED and not _is_contrary(rest, field):
                found.append(self._with_extra_words(covered, rest, field))
        return max(found, key=lambda each: (each.names_it, each.score), default=None)

    def _with_extra_words(self, covered: float, extra: list[Senses], field: Field) -> Resemblance:
        spare = self._own_terms[field.name] | _of_its_kind(field) | {_term(field.level)} | listed_terms("optional")
        if field.role is not Role.IDENTITY:  # "Scan date" is not "Date", and "Biopsy ID" is not "ID"
            spare |= listed_terms("harmless")
        if field.kind is Kind.CHOICE:  # "No transfer" and "Nº transfers" are not "Transfer"
            spare -= {"number"}
        strange = [sense for sense in extra if spare.isdisjoint(sense)]
        cost = _COST_OF_A_SPARE_WORD * (len(extra) - len(strange)) + _COST_OF_A_STRANGE_WORD * len(strange)
        return Resemblance(max(covered - cost, 0.01), bool(strange))


def _is_plural(word: str) -> bool:
    return word.endswith("s") and _singular(word) != word


def _same_root(first: str, second: str) -> bool:
    """As fertilised and fertilisation have."""
    return len(first) >= _SHORTEST_ROOT and first[:_SHORTEST_ROOT] == second[:_SHORTEST_ROOT]


def _of_its_kind(field: Field) -> Terms:
    """Words that are contrary for other fields, but say only what this one is."""
    return frozenset({Kind.ID: ["id"], Kind.DATE: ["date"]}.get(field.kind, []))


def _is_contrary(words: Iterable[Senses], field: Field) -> bool:
    contrary = listed_terms("contrary") - _of_its_kind(field)
    return any(not contrary.isdisjoint(sense) for sense in words)


def _covered(name: Terms, sureness: Mapping[str, float], field: Field) -> float:
    """How much of one of a field's names a header has. It cannot do without a day, or a word such as "previous"."""
    optional = listed_terms("optional") | listed_terms("implied") | _of_its_kind(field)
    missing = name - sureness.keys() - optional
    if not name or any(_has_digit(term) or term in listed_terms("contrary") for term in missing):
        return 0.0
    weights = {term: _OPTIONAL_WEIGHT if term in optional else 1.0 for term in sorted(name)}
    return sum(weight * sureness.get(term, 0.0) for term, weight in weights.items()) / sum(weights.values())
