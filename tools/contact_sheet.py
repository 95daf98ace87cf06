"""Draw labs on one sheet, at their start and at each preset, to be looked over.

python tools/contact_sheet.py descent sheet.png            the labs of course_utils.labs.descent
python tools/contact_sheet.py descent.race_lab sheet.png   one of them, with its controls at their ends too
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from course_utils.display.stills import image
from course_utils.scene.frame import Frame
from course_utils.scene.lab import Lab

TILE = (900, 470)


def frames(lab: Lab, ends: bool) -> dict[str, Frame]:
    found = {preset or "start": lab.frame(preset) for preset in (None, *lab.presets)}
    for name, control in lab.controls.items() if ends else ():
        for value in control.extremes():
            if value != control.start:
                found[f"{name} = {control.shown(value)}"] = lab.frame(**{name: value})
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labs")
    parser.add_argument("sheet", type=Path)
    arguments = parser.parse_args()
    module, _, only = arguments.labs.partition(".")
    tiles = [
        image(frame.to_dict(), f"{name}: {setting}")
        for name, lab in vars(import_module(f"course_utils.labs.{module}")).items()
        if isinstance(lab, Lab) and only in ("", name)
        for setting, frame in frames(lab, ends=bool(only)).items()
    ]
    for start in range(0, len(tiles), 6):
        batch = tiles[start : start + 6]
        sheet = Image.new("RGB", (2 * TILE[0], -(-len(batch) // 2) * TILE[1]), "white")
        for k, tile in enumerate(batch):
            sheet.paste(tile.convert("RGB").reduce(2), (k % 2 * TILE[0], k // 2 * TILE[1]))
        path = arguments.sheet.with_stem(f"{arguments.sheet.stem}{start // 6 + 1}")
        sheet.save(path)
        print(path)


if __name__ == "__main__":
    main()
