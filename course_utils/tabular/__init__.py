"""Chapter 11's modelling of a table: from its columns to one honest test score. docs/own-data.md gives the rules."""
