"""One module per chapter, each with a list called EXERCISES."""
