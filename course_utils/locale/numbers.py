"""Numbers as a sentence or an axis shows them."""

import math

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, without trailing zeros: 0.0123, −45.6, 1,230, 1.2×10⁹."""
    if not math.isfinite(value):
        return str(float(value))
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < 6:
        text = _trimmed(f"{float(f'{mantissa}e{power}') + 0.0:,.{max(digits - 1 - power, 0)}f}")
    else:
        text = f"{_trimmed(mantissa)}×10{exponent_of(power)}".removeprefix("1×")
    return text.replace("-", "−")


def exponent_of(power: int) -> str:
    return str(power).translate(_RAISED)


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text
