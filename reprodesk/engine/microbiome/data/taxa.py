"""The names of taxa: one spelling of a lineage, a short label, and matching one file's names with another's."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, shortened
from reprodesk.engine.microbiome.data.fields import WORDS

Lineage = tuple[str, ...]  # from the kingdom down, with "" for a rank that has no name
RANKS = ("kingdom", "phylum", "class", "order", "family", "genus", "species", "strain")
_RANK_LABELS = {
    "phylum": tr("phylum"),
    "class": tr("class##of taxa"),
    "order": tr("order##of taxa"),
    "family": tr("family"),
    "genus": tr("genus"),
    "species": tr("species"),
}
_LETTERS = "kpcofgst"
_PREFIX = re.compile(r"(?:([dkpcofgst])|sk|D_(\d\d?))__")
_FEATURE = re.compile(r"(.+) #(\S+)")
_UNPLACED = frozenset(WORDS["unassigned"])
_VAGUE = re.compile(r"uncultured|unidentified|metagenome|incertae|sp\.?$", re.IGNORECASE)
_CODE = re.compile(r"(z?otu|asv|sv|seq|tax[ao]n?|feature|denovo|sp|species|genus)[\s_.-]*\d+|[0-9a-f]{32}|[acgt]{40,}")
_NUMBERED = re.compile(r"(z?otu|asv|sv|denovo)[\s_.-]*\d+", re.IGNORECASE)
_SINTAX = re.compile(r"(?:^|,)([dkpcofgst]):")  # d:Bacteria,p:Firmicutes
_PARENT_AND_CHILD = re.compile(r"(\S+) (\[?[A-Z0-9].*)")  # Firmicutes Lactobacillus
_LETTER = re.compile(r"[^\W\d]")
_BETWEEN_RANKS = re.compile(r"[;|]|(?<!\.)\.+(?=[kpcofgst]__|__)")  # R writes dots
_CODE_SHOWN = 10  # characters
_KINGDOMS = frozenset(WORDS["kingdoms"])


def rank_label(rank: str) -> str:
    return _RANK_LABELS.get(rank, rank)


def is_lineage(name: str) -> bool:
    last_separator = max(name.rfind(";"), name.rfind("|"), 0)
    return bool(_LETTER.search(name[:last_separator]) or _PREFIX.match(name.lstrip('"')) or _SINTAX.match(name))


def is_feature_code(name: str) -> bool:
    return bool(_CODE.fullmatch(name.lower()) or _FEATURE.fullmatch(name))


def is_only_numbered(name: str) -> bool:
    """Another run gives the same name to another organism."""
    return bool(_NUMBERED.fullmatch(name))


def is_pipelines_name(name: str) -> bool:
    return is_lineage(name) or is_feature_code(name)


def parent_in(name: str) -> str:
    """The first half of a name such as the paper's "Firmicutes Lactobacillus". Empty for any other name."""
    found = _PARENT_AND_CHILD.fullmatch(name)
    return found[1] if found else ""


def lineage_of(text: str) -> Lineage:
    """Reads the forms of Greengenes, SILVA, GTDB, MetaPhlAn, MGnify, SINTAX and mothur, and R's, with dots.

    A domain and a kingdom are one rank here, under the domain's name.
    """
    levels: list[str] = []
    if _SINTAX.match(text):
        text = _SINTAX.sub(r";\1__", text).lstrip(";")
    for part in _BETWEEN_RANKS.split(text):
        name = re.sub(r"\(\d+(\.\d+)?\)$", "", part.strip().strip('"')).strip('"')  # a confidence
        if len(levels) == 1 and (name.startswith("k__") or name in _KINGDOMS):
            continue
        if prefix := _PREFIX.match(name):
            place = int(prefix[2]) if prefix[2] else max(0, _LETTERS.find(prefix[1] or "k"))
            levels += [""] * (min(place, len(RANKS)) - len(levels))
            name = name[prefix.end() :]
        if levels or name.lower() not in ("root", "cellular organisms"):  # as written
            levels.append("" if name in ("__", "Other") or is_unplaced(name) else name)  # as written
    return trimmed(tuple(levels[: len(RANKS)]))


def is_host(name: str) -> bool:
    last = lineage_label(lineage_of(name) or ("-",)) if is_lineage(name) else name
    return fold(last).replace("_", " ") in WORDS["host"]


def trimmed(lineage: Lineage) -> Lineage:
    while lineage and not lineage[-1]:
        lineage = lineage[:-1]
    return lineage


def is_unplaced(name: str) -> bool:
    text = re.sub(r"[_\s]+", " ", name.lower()).strip()
    return re.sub(r" (reads|sequences|taxa|otus|asvs)$", "", text).removesuffix(" unclassified") in _UNPLACED


def spelled(lineage: Lineage) -> str:
    return ";".join(f"{letter}__{name}" for letter, name in zip(_LETTERS, lineage, strict=False) if name)


def feature_name(code: str, lineage: Lineage) -> str:
    """OTU 1 of one run is not OTU 1 of another, so the name says what it was."""
    return f"{lineage_label(lineage)} #{'_'.join(code.split())}"


def lineage_label(lineage: Lineage) -> str:
    *above, name = [each.replace("_", " ") for each in lineage if each]
    needs_parent = above and (name[0].islower() or _VAGUE.match(name))
    return f"{above[-1]} {name}" if needs_parent else name


def labels(names: Sequence[str]) -> list[str]:
    """Short names for people, all different."""
    lineages = [lineage_of(name) if is_lineage(name) else () for name in names]
    parents = {each[:depth] for each in lineages for depth in range(1, len(each))}
    other = " (" + tr("other##taxa") + ")"
    short = [
        lineage_label(lineage) + (other if lineage in parents else "") if lineage else _with_short_code(name)
        for name, lineage in zip(names, lineages, strict=True)
    ]
    uses = Counter(short)
    return [label if uses[label] == 1 else name for label, name in zip(short, names, strict=True)]


def _with_short_code(name: str) -> str:
    before, space, last_word = name.rpartition(" ")
    start, mark, code = last_word.partition("#")
    return before + space + start + mark + code[:_CODE_SHOWN]


def brief(label: str, most: int) -> str:
    """A label cut to fit a plot. What stands before the genus goes first."""
    if len(label) <= most:
        return label
    if is_lineage(label) and (lineage := lineage_of(label)):
        label = lineage_label(lineage)
    elif parent := parent_in(label):
        child = label.removeprefix(parent + " ")
        label = child if re.match(r"\[?[A-Z][a-z:]", child) else label  # not "Ruminococcaceae UCG-005"
    return shortened(label, most)


def _short_key(name: str) -> str:
    """The same however it is capitalised or spaced."""
    if feature := _FEATURE.fullmatch(name):
        name = feature[2]
    elif is_lineage(name) and (lineage := lineage_of(name)):
        name = lineage_label(lineage)
    return " ".join(re.sub(r"[_.-]", " ", fold(name)).split()).removesuffix(" spp")


def align(names: Sequence[str], known: Sequence[str]) -> Ints:
    """Where each name is among the known ones, or -1.

    Failing the whole name, a lineage matches by its last name and a feature by its code, if that is unique.
    """
    whole = {name: place for place, name in enumerate(known)}
    found = np.array([whole.get(name, -1) for name in names], np.intp)
    if (found < 0).any():
        short_keys, own_keys = list(map(_short_key, known)), list(map(_short_key, names))
        uses = Counter(short_keys) | Counter(own_keys)
        short = {key: place for place, key in enumerate(short_keys) if uses[key] == 1}
        for index in np.flatnonzero(found < 0).tolist():
            place = short.get(own_keys[index], -1)
            if place >= 0 and not (_FEATURE.fullmatch(names[index]) and _FEATURE.fullmatch(known[place])):
                found[index] = place
    return found
