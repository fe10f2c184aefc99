"""Pipelines' files to grids of cells: text, BIOM in JSON or HDF5, and QIIME 2 artifacts."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.formats import SUFFIXES
from reprodesk.engine.sheets import limits
from reprodesk.engine.sheets.formats import WORKBOOKS
from reprodesk.engine.sheets.grids import Cell, Grid, file_content, not_empty, read_grids, read_text

_HDF5 = b"\x89HDF"
_KRAKEN_REPORT = re.compile(rb" *\d+\.\d\d(\t\d+){2,4}\t[UR-]\t\d+\t")
_DAMAGE = (OSError, LookupError, TypeError, ValueError, AttributeError, RuntimeError, OverflowError, EOFError)


class _Biom(NamedTuple):
    """What a BIOM file holds, whether it is JSON or HDF5."""

    features: list[str]
    samples: list[str]
    counts: coo_array  # a row a feature
    lineages: list[str]
    metadata: dict[str, list[str]]  # of the samples


def read_files(paths: Sequence[Path], job: Job) -> list[Grid]:
    grids = []
    for path in paths:
        suffix = path.suffix.lower()
        if suffix in WORKBOOKS:
            grids += read_grids([path], job)
        else:
            read = {".biom": _read_biom, ".qza": _read_artifact}.get(suffix, _read_table)
            grids += not_empty(path, read(path.name, file_content(path, SUFFIXES, job), job))
    return grids


def _read_table(name: str, content: bytes, job: Job) -> list[Grid]:
    start = content[:100_000]
    if _KRAKEN_REPORT.match(start):
        raise Refusal(
            tr("{name} is a Kraken report, which stacks its ranks. Import Bracken's table instead.", name=name)
        )
    return [read_text(name, content, job, _delimiters_of(start))]


def _delimiters_of(start: bytes) -> str:
    """Lineages are full of semicolons and bars, so tabs are believed wherever most lines have one. R writes spaces."""
    if 2 * start.count(b"\t") > start.count(b"\n") - start.count(b"\n#"):
        return "\t"
    spaced = re.match(rb'"[^"\r\n]*" "', start) or not re.search(rb",|[;|](?!\w*__)", start)
    return " " if spaced else ",;|"


def _read_artifact(name: str, content: bytes, job: Job) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.check_unpacking(name, archive, len(content))
            for part in archive.infolist():
                if found := re.fullmatch(r"[^/]+/data/(?:feature-table\.(biom)|taxonomy\.tsv)", part.filename):
                    limits.check_bytes(name, part.file_size)
                    return (_read_biom if found[1] else _read_table)(name, archive.read(part), job)
    except (zipfile.BadZipFile, zlib.error, *_DAMAGE) as error:
        raise Refusal(tr("{name} is damaged or incomplete, or is not a QIIME 2 artifact.", name=name)) from error
    raise Refusal(
        tr("{name} holds neither a feature table nor a taxonomy, which are the artifacts that can be read.", name=name)
    )


def _read_biom(name: str, content: bytes, job: Job) -> list[Grid]:
    if content.startswith(b"#"):  # what `biom convert --to-tsv` writes, often under the same suffix
        return _read_table(name, content, job)
    try:
        biom = job.wait_for(lambda: (_from_hdf5 if content.startswith(_HDF5) else _from_json)(name, content))
        return _grids(name, biom)
    except _DAMAGE as error:
        raise Refusal(tr("{name} is damaged or incomplete, or is not a BIOM table.", name=name)) from error


def _from_json(name: str, content: bytes) -> _Biom:
    table = json.loads(content)
    rows, columns = table["rows"], table["columns"]
    shape = len(rows), len(columns)
    limits.check_size(name, *shape)
    data = np.array(table["data"], float)
    if table["matrix_type"] == "dense":
        counts = coo_array(data, shape)
    else:
        row, column, value = data.reshape(len(data), 3).T
        counts = coo_array((value, (row.astype(int), column.astype(int))), shape)
    about = [each.get("metadata") or {} for each in columns]
    keys = dict.fromkeys(key for each in about for key in each)
    limits.check_size(name, len(about), len(keys))
    lineages = [{key.lower(): it for key, it in (each.get("metadata") or {}).items()}.get("taxonomy") for each in rows]
    features = [_text(each["id"]) for each in rows]
    samples = [_text(each["id"]) for each in columns]
    metadata = {key: [_text(each.get(key)) for each in about] for key in keys}
    return _Biom(features, samples, counts, list(map(_text, lineages)), metadata)


def _from_hdf5(name: str, content: bytes) -> _Biom:
    import h5py  # type: ignore[import-untyped,unused-ignore]  # slow to load, and seldom needed

    with h5py.File(io.BytesIO(content)) as file:
        allowed = limits.most_unpacked(len(content))

        def read(path: str) -> Any:
            nonlocal allowed
            dataset = file[path]
            if dataset.file != file or dataset.external or dataset.is_virtual:
                raise ValueError("refers to another file")
            if (allowed := allowed - dataset.nbytes) < 0:
                raise Refusal(
                    tr("{name} unpacks to a size out of all proportion to its own, which is past the limit.", name=name)
                )
            return dataset[()]

        def texts(path: str) -> list[str]:
            return list(map(_text, read(path).tolist()))

        features, samples = texts("observation/ids"), texts("sample/ids")
        limits.check_size(name, len(features), len(samples))
        parts = tuple(read(f"observation/matrix/{part}") for part in ("data", "indices", "indptr"))
        counts = csr_array(parts, (len(features), len(samples)), float)
        counts.check_format()
        taxonomy = [key for key in file.get("observation/metadata", ()) if key.lower() == "taxonomy"]
        lineages = texts(f"observation/metadata/{taxonomy[0]}") if taxonomy else []
        metadata = {key: texts(f"sample/metadata/{key}") for key in file.get("sample/metadata", ())}
        return _Biom(features, samples, counts.tocoo(), lineages, metadata)


def _text(value: object) -> str:
    if isinstance(value, list):
        return ";".join(map(_text, value))
    return "" if value is None else (value.decode() if isinstance(value, bytes) else str(value)).strip()


def _grids(name: str, biom: _Biom) -> list[Grid]:
    """As `biom convert` would write it, and the samples' metadata as a second sheet."""
    pool: dict[Cell, int] = {"": 0, 0.0: 1}

    def coded(cells: Sequence[Cell]) -> list[int]:
        return [pool.setdefault(cell, len(pool)) for cell in cells]

    counts = biom.counts
    has_lineages = any(biom.lineages)
    counts.sum_duplicates()
    codes = np.ones((1 + len(biom.features), 1 + len(biom.samples) + has_lineages), np.int32)
    lineage_header = ["taxonomy"] if has_lineages else []
    codes[0] = coded(["#OTU ID", *biom.samples, *lineage_header])
    codes[1:, 0] = coded(biom.features)
    if has_lineages:
        codes[1:, -1] = coded(biom.lineages)
    columns = {"Sample ID": biom.samples} | biom.metadata  # as written
    about = np.array([coded([header, *cells]) for header, cells in columns.items()], np.int32).T
    distinct, which = np.unique(counts.data, return_inverse=True)
    codes[counts.row + 1, counts.col + 1] = len(pool) + which
    values = [*pool, *distinct.tolist()]
    metadata = Grid(tr("{name}, sample metadata", name=name), about, list(pool))
    table = Grid(name, codes, values)
    return [table, metadata] if biom.metadata else [table]
