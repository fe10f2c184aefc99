import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_breakage_still_names_one_place_in_its_file_and_tests_that_exist():
    table = tomllib.loads((ROOT / "scripts/breakages.toml").read_text(encoding="utf-8"))["statistics"]
    stale = []
    for each in table:
        source = (ROOT / "reprodesk/engine" / each["file"]).read_text(encoding="utf-8")
        stale += [(each["file"], right) for right, _ in each["breakages"] if source.count(right) != 1]
        path, _, name = each["tests"].partition("::")
        if f"def {name}" not in (ROOT / path).read_text(encoding="utf-8"):
            stale.append((path, name))
    assert table and not stale
