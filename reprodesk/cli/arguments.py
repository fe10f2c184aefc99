"""The commands and their options."""

import argparse
import datetime as dt
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias

from reprodesk import __version__
from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.studies import NAMES

MOST_COUPLES = 200  # pages in one PDF


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser("reprodesk", description="With no command, opens the window.", epilog=disclaimer())
    root.add_argument("--version", action="version", version=f"ReproDesk {__version__}")
    commands = root.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("open", help="open a workspace in the window").add_argument("workspace", type=Path)
    commands.add_parser("self-test", help="take demo data through the real window, unattended")
    _add_data_commands(commands)
    _add_model_commands(commands)
    return root


_Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def _add_command(commands: _Commands, name: str, summary: str, with_model: bool = False) -> argparse.ArgumentParser:
    added = commands.add_parser(name, help=summary, description=summary)
    if with_model:
        added.add_argument("model", type=Path, metavar="MODEL", help="a file that train wrote")
    else:
        added.add_argument("study", choices=NAMES)
    _add_file_options(added)
    return added


def _add_data_commands(commands: _Commands) -> None:
    read = _add_command(commands, "read", "print the table as understood, as CSV")
    read.add_argument(
        "--table", choices=["retrievals", "embryos", "transfers"], help="only this table, of the embryo study"
    )

    summary = "write every table, edit and decision of a workspace to Excel; the workspace is not changed"
    export = commands.add_parser("export", help=summary, description=summary)
    export.add_argument("workspace", type=Path, metavar="WORKSPACE")
    export.add_argument("--out", type=Path, required=True, metavar="X.xlsx")

    summary = "print the embryo lab's indicators, and anything that stands out, as JSON"
    quality = commands.add_parser("quality", help=summary, description=summary)
    _add_file_options(quality)
    quality.add_argument("--from", dest="first", type=_date, metavar="DATE", help="the first day, as 2025-01-31")
    quality.add_argument("--to", dest="last", type=_date, metavar="DATE", help="the last day")
    quality.add_argument("--everyone", action="store_true", help="not only the reference population")
    quality.add_argument("--out", type=Path, metavar="X.xlsx|X.pdf", help="also write the report for a meeting")


def _add_model_commands(commands: _Commands) -> None:
    command = partial(_add_command, commands)
    train = command("train", "train a model and save it")
    train.add_argument("--out", type=Path, required=True, metavar="MODEL")
    train.add_argument("--check", action="store_true", help="also validate, and keep the verdict in the model")

    validate = command("validate", "judge a method on held-out patients, as JSON")
    validate.add_argument(
        "--repeats", type=partial(_whole_number, least=1), metavar="N", help="of the cross-validation"
    )
    validate.add_argument("--experiments", choices=["quick", "full"], help="also run the paper's experiments")
    validate.add_argument("--model", type=Path, help="test this saved model on the files, and train nothing")
    for each in (train, validate):
        each.add_argument("--method", metavar="NAME", help="a name that is not known lists those that are")
        each.add_argument("--seed", type=_whole_number, default=0, metavar="N")

    rank = command("rank", "print each cycle's embryos in order, as CSV", with_model=True)
    rank.add_argument("--cycle", metavar="ID", help="only this cycle")

    predict = command("predict", "print the chance of each transfer, scan or patient, as CSV", with_model=True)
    predict.add_argument("--id", metavar="ID", help="only this patient, of a microbiome model")

    outlook = command("outlook", "print each patient's chance of a baby from her embryos, as CSV", with_model=True)
    outlook.add_argument("--patient", metavar="ID", help="only this patient")

    forecast = command("forecast", "print what to expect of each retrieval, as CSV", with_model=True)
    forecast.add_argument("--cycle", metavar="ID", help="only this retrieval")
    for each in (outlook, forecast):
        meaning = f"also write an Excel report, or a page for each couple, of at most {MOST_COUPLES}"
        each.add_argument("--out", type=Path, metavar="X.xlsx|X.pdf", help=meaning)
        each.add_argument("--language", choices=["en", "es"], help="of the PDF; English by default")
        each.add_argument("--clinic", metavar="NAME", help="printed at the top of the PDF's pages")

    explain = command("explain", "print what makes up one chance, as JSON", with_model=True)
    explain.add_argument("--cycle", metavar="ID")
    explain.add_argument("--embryo", metavar="ID")
    explain.add_argument("--id", metavar="ID", help="the scan, or the patient of a microbiome model")
    explain.add_argument("--against", metavar="ID", help="start from this embryo, not from the average")

    for each in (predict, explain):
        meaning = "of the diagnosis where the patients come from, as 0.1 or 10%%, for a microbiome model"
        each.add_argument("--prevalence", type=_share, metavar="SHARE", help=meaning)
    for each in (validate, rank, predict):
        each.add_argument("--out", type=Path, metavar="X.xlsx", help="also write an Excel report")
    for each in (rank, explain):
        each.add_argument("--look-back", action="store_true", help="include embryos since transferred or discarded")
        each.add_argument("--transfer", metavar="ID", help="look back to this transfer")
        each.add_argument("--mosaic", choices=["last", "unranked"], default="last", help="where mosaic embryos go")


def _add_file_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("files", nargs="+", type=Path, metavar="FILE", help="files that belong together")
    group = command.add_argument_group("reading the files")
    for option, form, meaning in (
        (
            "--column",
            "HEADER=FIELD",
            "read a column as a field, cycle_feature, embryo_feature, transfer_feature, feature, taxon, "
            "covariate or ignore; "
            "[SHEET]HEADER is that column of one sheet alone",
        ),
        ("--value", "HEADER:TEXT=MEANING", "read a word or code of a column as another; ? means not recorded"),
        ("--answer", "KEY=CHOICE", "answer a question that a refusal asked"),
    ):
        group.add_argument(option, action="append", default=[], type=_pair, metavar=form, help=meaning)
    group.add_argument("--blank-outcome", choices=["pending", "failed"], help="what a blank outcome means")
    microbiome = command.add_argument_group("microbiome")
    microbiome.add_argument("--case", action="append", metavar="VALUE", help="a diagnosis that counts as a case")
    microbiome.add_argument(
        "--rank", metavar="RANK", help="sum the taxa to phylum, class, order, family, genus or species"
    )
    microbiome.add_argument(
        "--merge", action="append", type=_pair, metavar="NAME=SITE+SITE", help="also try these together"
    )
    microbiome.add_argument("--site", action="append", metavar="NAME", help="compare only these sites and merges")


def _pair(text: str) -> tuple[str, str]:
    left, equals, right = text.rpartition("=")
    if not equals or not left.strip():
        raise argparse.ArgumentTypeError(f'"{text}" needs two parts with = between them')
    return left.strip(), right.strip()


def _date(text: str) -> dt.date:
    with suppress(ValueError):
        return dt.date.fromisoformat(text)
    raise argparse.ArgumentTypeError(f'"{text}" is not a date written as year-month-day, such as 2025-01-31')


def _share(text: str) -> float:
    with suppress(ValueError):
        share = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
        if 0 < share < 1:
            return share
    raise argparse.ArgumentTypeError(f'"{text}" is not a share between 0 and 1, such as 0.1 or 10%')


def _whole_number(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from {least} up')
    return int(text)
