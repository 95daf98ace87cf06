"""From a lecturer's notebook to the students' one. docs/homework.md gives the rules."""
