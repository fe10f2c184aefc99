from reprodesk.cli import program

raise SystemExit(program())
