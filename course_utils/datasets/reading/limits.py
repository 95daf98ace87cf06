"""How large a table may be."""

MAX_CELLS = 20_000_000
MAX_COLUMNS = 16_384  # as in Excel
MAX_BYTES = 400_000_000
MAX_UNPACKED_BYTES = 800_000_000  # an xlsx file is a zip of XML, some 40 bytes to a cell

_ADVICE = "Save fewer rows or columns to a new file and read that."


def check_bytes(size: int, limit: int, what: str = "The file") -> None:
    if size > limit:
        raise ValueError(f"{what} is larger than the limit of {limit / 1e6:g} MB. {_ADVICE}")


def check_shape(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise ValueError(
            f"The table reaches {rows:,} rows by {columns:,} columns; the limit is {MAX_CELLS:,} cells "
            f"and {MAX_COLUMNS:,} columns. {_ADVICE}"
        )
