"""The kinds of file that the microbiome study can import."""

from reprodesk.engine.sheets.formats import SPREADSHEETS

SUFFIXES = (*SPREADSHEETS, ".biom", ".qza", ".shared", ".taxonomy", ".tab", ".bracken")
