"""What every other part stands on: fields, language, jobs, refusals and files."""
