"""The `how-machines-learn` command."""

from course_utils.cli.arguments import main

__all__ = ["main"]
