import ast
import os
import re
import string
import subprocess
import sys
from itertools import product

import pytest
from PySide6.QtCore import QTranslator

from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.words import meanings
from reprodesk.engine.studies import NAMES, study_named
from reprodesk.ui.language import CONTEXT
from reprodesk.ui.sections import sections
from scripts.update_translations import COMPILED, ROOT, called, catalogue, sources, sources_in_use

# The command line is in English, and SQL and patterns are not read by people.
ENGLISH_ONLY = ("cli", "self_test.py", "system_libraries.py", "schema.py", "stored.py")
NOT_FOR_PEOPLE = {
    "tr",
    "counted",
    "TypeVar",
    "query",
    "execute",
    "executescript",
    "setStyleSheet",
    "compile",
    "fullmatch",
    "match",
    "search",
    "sub",
}
NOT_FOR_PEOPLE |= {"ValueError", "ArithmeticError", "NotImplementedError", "split", "Font"}
PROSE = re.compile(
    r"(?<![\w<'\"=/\\-])[A-Za-z]{2,},? [a-z]+\b(?![=_(])"
    r"|^\s*&?[A-Z]&?[a-z][a-z&]+\b(?![A-Z_+])|\0,? [a-z]{2,}|[a-z]{2,} \0"
)


def bare_texts(path):
    """Literals that look like words for people, outside `tr`. A line can say "# as written" of one that is not."""
    source = path.read_text(encoding="utf-8")
    lines = source.splitlines()

    def walk(node):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return
        if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            parts = getattr(node, "values", [node])
            text = re.sub(
                r"<[^>]*>", "", "".join(part.value if isinstance(part, ast.Constant) else "\0" for part in parts)
            )
            is_pattern = lines[node.lineno - 1].encode()[node.col_offset :].startswith((b'r"', b'rf"'))
            if (
                PROSE.search(text)
                and not is_pattern
                and not any("# as written" in line for line in lines[node.lineno - 1 : node.end_lineno])
            ):
                yield node
            children = [part for part in parts if isinstance(part, ast.FormattedValue)]
        elif called(node) in NOT_FOR_PEOPLE:
            children = [node.func, *(node.keywords if called(node) == "tr" else ())]
        else:
            children = [
                child
                for name, value in ast.iter_fields(node)
                if name not in ("annotation", "returns")
                for child in (value if isinstance(value, list) else [value])
                if isinstance(child, ast.AST)
            ]
        for child in children:
            yield from walk(child)

    return list(walk(ast.parse(source)))


def test_all_words_for_people_go_through_tr():
    paths = [
        path for path in (ROOT / "reprodesk").rglob("*.py") if not set(ENGLISH_ONLY) & set(path.relative_to(ROOT).parts)
    ]
    assert [f"{path.relative_to(ROOT)}:{node.lineno}" for path in paths for node in bare_texts(path)] == []


def test_evidence_is_worded_in_no_way_that_forgets_its_messages():
    def forgets(node):
        return isinstance(node, ast.JoinedStr) or called(node) == "join"

    engine = ROOT / "reprodesk" / "engine"
    paths = [*engine.glob("*/evidence/*.py"), engine / "reports" / "standard_plots.py"]
    nodes = ((path, node) for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    assert [f"{path.relative_to(ROOT)}:{node.lineno}" for path, node in nodes if forgets(node)] == []


def test_every_text_is_translated_and_compiled_with_the_same_values():
    def values(text):
        return {(name, form) for _, name, form, _ in string.Formatter().parse(text) if name is not None}

    spanish, compiled = catalogue(), QTranslator()
    assert compiled.load(str(COMPILED)) and list(spanish) == sources()
    for source, text in spanish.items():
        assert compiled.translate(CONTEXT, source) == text and values(text) == values(source), source


@pytest.mark.parametrize("study", NAMES)
def test_what_the_spanish_window_writes_is_read_back_in_any_language(study):
    spanish, schema = catalogue(), study_named(study).schema
    recogniser = Recogniser(schema)
    for field in schema.fields.values():
        heading = spanish[field.label] + (f" ({spanish.get(field.unit, field.unit)})" if field.unit else "")
        assert recogniser.candidates(heading).get(field) == 1, heading
        for word in field.choices:
            assert meanings(field.vocabulary).get(fold(spanish.get(word, word))) == word, (field.name, word)


def test_texts_that_are_looked_up_by_their_english_have_a_spanish_of_their_own():
    spanish = catalogue()
    english = {source: source.partition("##")[0] for source in sources_in_use()}
    labels = {field.label for name in NAMES for field in study_named(name).schema.fields.values()}
    labels |= {page.title for section in sections() for page in section.pages}
    assert [
        (a, b)
        for a, b in product(english, repeat=2)
        if english[a] in labels and spanish[a] == spanish[b] and english[a] != english[b]
    ] == []


def test_the_self_test_passes_in_spanish_and_the_command_line_stays_english(tmp_path):
    def run(*arguments):
        environment = os.environ | {"LANGUAGE": "es", "LC_ALL": "", "LANG": "es_ES.UTF-8"}
        command = [sys.executable, "-m", "reprodesk", *arguments]
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")

    done = run("self-test")
    assert done.returncode == 0, done.stderr
    assert [line.split(":")[0] for line in done.stdout.splitlines()[:-1]] == list(NAMES)
    assert sys.platform != "linux" or done.stdout.endswith("in Español.\n")
    (data := tmp_path / "data.csv").write_text("Ciclo;Embrión;Edad;Transferido\n1;1;33,5;sí\n", encoding="utf-8")
    assert run("read", "embryo", data).stdout.splitlines()[:2] == [
        "cycle_id,embryo_id,age,transferred,n_transferred,pregnant,n_implanted",
        "1,1,33.5,yes,1,,",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes its formats from these variables")
@pytest.mark.parametrize(("formats", "expected"), [("C.UTF-8", "2026-01-12"), ("en_GB.UTF-8", "12/01/2026")])
def test_a_date_follows_the_systems_country_and_is_plain_without_one(formats, expected):
    script = (
        "from PySide6.QtCore import QCoreApplication; from reprodesk.ui import language as ui;"
        "from reprodesk.engine.core.language import date_text;"
        "ui.install(QCoreApplication()); print(date_text('2026-01-12'))"
    )
    environment = os.environ | {"LANGUAGE": "" if "GB" in formats else "en", "LC_ALL": formats, "LANG": formats}
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == expected, done.stderr


def test_nothing_is_worded_before_the_language_is_chosen():
    """Such a text would stay English in a Spanish window."""
    code = "from reprodesk.engine.core import language; language.message = None; import reprodesk.cli"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
