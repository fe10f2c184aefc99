"""Bring the Spanish catalogue up to date with the source, for Qt Linguist, and compile it with lrelease.

Stored results name each message by its English source. Once a release has stored one, rewording it leaves those results
with no Spanish, unless the old source and its Spanish are added to `RETIRED`.
"""

import ast
import json
import subprocess
import sys
import xml.etree.ElementTree as xml
from collections.abc import Iterator
from pathlib import Path

from reprodesk.engine.core.former_words.templates import former_messages
from reprodesk.engine.studies import NAMES, study_named
from reprodesk.ui.language import CONTEXT

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "es.ts"
COMPILED = CATALOGUE.with_suffix(".qm")
RETIRED = Path(__file__).with_name("retired-messages.json")


def called(node: ast.AST) -> str:
    return getattr(node.func, "id", getattr(node.func, "attr", "")) if isinstance(node, ast.Call) else ""


def sources_in(path: Path) -> Iterator[str]:
    """lupdate would file these by class, and knows nothing of `counted`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if called(node) == "tr":
            yield ast.literal_eval(node.args[0])
        elif called(node) == "counted":
            noun, *plural = map(ast.literal_eval, node.args[1:])
            yield from (noun, *(plural or [f"{noun}s"]))


def sources_in_use() -> list[str]:
    found = [text for path in sorted((ROOT / "reprodesk").rglob("*.py")) for text in sources_in(path)]
    fields = [field for name in NAMES for field in study_named(name).schema.fields.values()]
    words = (word for field in fields for word in (*field.choices, field.unit))
    return list(
        dict.fromkeys(
            [*found, *(word for word in words if any(map(str.islower, word)) or word.startswith(("IU", "IVF")))]
        )
    )


def former_translations() -> dict[str, str]:
    return {source: text for messages in former_messages().values() for source, text in messages.items()}


def retired_translations() -> dict[str, str]:
    return json.loads(RETIRED.read_text(encoding="utf-8"))


def sources() -> list[str]:
    """Users' files hold messages by their source, so those of earlier formats stay listed though no code says them."""
    return list(dict.fromkeys([*sources_in_use(), *former_translations(), *retired_translations()]))


def catalogue() -> dict[str, str]:
    """Unfinished translations are empty."""
    finished = (each for each in xml.parse(CATALOGUE).iter("message") if each.find("translation").get("type") is None)
    return {message.findtext("source"): message.findtext("translation") for message in finished}


def write(translations: dict[str, str]) -> None:
    translations = retired_translations() | translations
    root = xml.Element("TS", version="2.1", language="es", sourcelanguage="en")
    context = xml.SubElement(root, "context")
    xml.SubElement(context, "name").text = CONTEXT
    for source in sources():
        message, text = xml.SubElement(context, "message"), translations.get(source, "")
        xml.SubElement(message, "source").text = source
        xml.SubElement(message, "translation", {} if text else {"type": "unfinished"}).text = text
        message.tail = "\n"
    header = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n<!-- Model-translated. -->\n'
    CATALOGUE.write_text(header + xml.tostring(root, "unicode") + "\n", encoding="utf-8")
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), CATALOGUE, "-qm", COMPILED], check=True)


if __name__ == "__main__":
    write(catalogue())
