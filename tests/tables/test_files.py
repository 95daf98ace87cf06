"""Files as programs save them. All but the layouts hold the same four flats."""

from pathlib import Path

import pytest

from course_utils.datasets.reading import read_table

FILES = Path(__file__).parent / "files"
FLATS = [[50.5, 2, 1200], [80, 3, 1850.5], [120, 4, 2900], [65, 2, 1500]]
ENGLISH, CHINESE, NONE = "area,rooms,price", "面积,房间数,价格", "column 1,column 2,column 3"


@pytest.mark.parametrize(
    "name, names, warnings",
    [
        ("clean.csv", ENGLISH, 0),
        ("autosum-row.csv", ENGLISH, 1),
        ("total-and-average.csv", "flat," + ENGLISH, 2),
        ("bom-no-header.csv", NONE, 0),
        ("homework-style.dat", NONE, 0),
        ("chinese-excel-gbk.csv", CHINESE, 0),
        ("excel-unicode-text.txt", CHINESE, 0),
        ("title-row.xlsx", CHINESE, 0),
        ("cover-sheet-merged-header.xlsx", "面积,房间,价格", 1),
        ("currency-nt.csv", ENGLISH, 0),
        ("footnote-with-comma.csv", ENGLISH, 1),
        ("r-write-table.txt", ENGLISH, 1),
        ("semicolon-decimal-comma.csv", "Fläche,Zimmer,Preis", 0),
        ("short-utf8.csv", "area m²,rooms,price €", 0),
        ("thousands.csv", ENGLISH, 0),
        ("title-and-empty-rows.csv", ENGLISH, 0),
        ("units-row.csv", ENGLISH, 1),
    ],
)
def test_the_four_flats(name, names, warnings, recwarn):
    table = read_table(FILES / name, sheet=int("cover" in name))
    assert list(table) == names.split(",")
    assert table.iloc[:, -3:].to_numpy().tolist() == FLATS
    assert [warning.filename for warning in recwarn] == [__file__] * warnings


def test_missing_and_bad_cells():
    assert read_table(FILES / "missing-cells.csv").isna().sum().tolist() == [1, 1, 0]
    with pytest.raises(ValueError, match="'18x0' in column 'price', row 3"):
        read_table(FILES / "bad-cell.csv")


def test_the_layout_of_uci():
    table = read_table(FILES / "layout-uci.data")
    assert table.shape == (6, 9) and table.isna().sum().sum() == 1
    assert table.iloc[0].tolist() == [18, 8, 300, 130, 3504, 12, 70, 1, "make model 0"]


def test_the_layout_of_the_world_bank():
    with pytest.warns(UserWarning, match="stands above the table"):
        table = read_table(FILES / "layout-world-bank.csv")
    assert table.shape == (5, 8) and list(table)[3:] == ["Indicator Code", "2020", "2021", "2022", "2023"]
    assert table["2021"].tolist() == [50911, 51048, 51185, 51322, 51459]
