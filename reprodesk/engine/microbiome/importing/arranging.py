"""Laying every sheet out with a row a sample, however its program wrote it."""

from collections.abc import Sequence
from dataclasses import replace

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import keys_of
from reprodesk.engine.microbiome.importing.arranged import (
    LOOKED_AT,
    Arranged,
    annotation_columns,
    fields_named,
    has_two_words,
    headers_say_rows_are_taxa,
    lineage_columns,
    share_of,
)
from reprodesk.engine.microbiome.importing.header_row import refuse_without_header, with_its_header
from reprodesk.engine.microbiome.importing.turning import turn
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.headers import header_key


def arrange(grids: Sequence[Grid], job: Job) -> list[Grid]:
    sheets = [with_its_header(grid) for grid in grids]
    laid_out: list[Grid] = []
    for sheet in sheets:
        job.report(tr("Finding the samples in {name}", name=sheet.name))
        if _is_taxonomy(sheet):
            laid_out.append(replace(sheet, is_taxonomy=True))
        else:
            in_rows = _has_taxa_in_rows(sheet, [each for each in sheets if each is not sheet])
            if in_rows:
                refuse_without_header(sheet)
            laid_out.append(turn(sheet) if in_rows else replace(sheet, undecided=in_rows is None))
    return laid_out


def _is_taxonomy(sheet: Arranged) -> bool:
    headers = sheet.across()
    if len(headers) > 30 or not lineage_columns(headers, sheet.name_column) or fields_named(headers):
        return False
    return {column for column, header in enumerate(headers) if header} <= set(annotation_columns(sheet))


def _has_taxa_in_rows(sheet: Arranged, others: Sequence[Arranged]) -> bool | None:
    """The surest sign first. None if there is no sign."""
    across = sheet.across()[sheet.name_column + 1 :]
    down = sheet.down(sheet.name_column)
    if "sample_id" in fields_named(down[:5]):  # under a row of groups, one of which may be called Endometriosis
        return True
    if fields_named(across[:LOOKED_AT] + across[-20:]):
        return False
    if fields_named(down[:20] + down[-20:]):
        return True
    samples = len(sheet.across()) - len(annotation_columns(sheet))
    if not samples or share_of(across, taxa.is_lineage) > 0.5:
        return False
    if share_of(down, taxa.is_lineage) > 0.5 or lineage_columns(sheet.across(), sheet.name_column):
        return True
    if not keys_of("taxid_headers").isdisjoint(map(header_key, sheet.across()[:20])):
        return True
    ids = {text for other in others for text in _possible_ids(other)}
    return _seems_to_have_taxa_in_rows(sheet, samples, ids)


def _seems_to_have_taxa_in_rows(sheet: Arranged, samples: int, ids: set[str]) -> bool | None:
    """With no field and no lineage to go by: which side has the other sheets' `ids`, and which has taxa's codes."""
    corner, *across = sheet.across()[sheet.name_column :]
    down = sheet.down(sheet.name_column)
    matched_across, matched_down = (len(ids.intersection(side)) for side in (across, down))
    if matched_across > matched_down and 2 * matched_across >= min(samples, 6):
        return True
    likeness = share_of(down, _is_named_as_taxon) - share_of(across, _is_named_as_taxon)
    if abs(likeness) > 0.5 and not (likeness > 0 and fields_named([corner]) and matched_down):
        return likeness > 0
    if matched_down or fields_named([corner]):
        return False
    if headers_say_rows_are_taxa(sheet):
        return True
    return None if samples > 1 or _mostly_numbers_beside_the_names(sheet) else False


def _is_named_as_taxon(name: str) -> bool:
    return taxa.is_pipelines_name(name) or has_two_words(name)


def _mostly_numbers_beside_the_names(sheet: Arranged) -> bool:
    return len(sheet.down(sheet.name_column, 2)) > 1 and sheet.is_numeric(sheet.name_column + 1)


def _possible_ids(sheet: Arranged) -> list[str]:
    if _is_taxonomy(sheet):
        return []
    headers = sheet.across()[:50]
    named = [column for column, header in enumerate(headers) if fields_named([header]) & {"sample_id", "patient_id"}]
    texts = [column for column in range(len(headers)) if not sheet.is_numeric(column)]
    columns = (sheet.down(column) for column in {sheet.name_column, *named, *texts})
    return [text for cells in columns if share_of(cells, taxa.is_lineage) < 0.5 for text in cells if text]
