"""The kinds of file that can be imported."""

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SPREADSHEETS = (*WORKBOOKS, ".csv", ".tsv", ".txt")
