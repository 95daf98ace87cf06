"""Totals, notes, units and second rows of names are left out aloud. Data that looks like them is kept."""

import csv
import io
import warnings

import numpy as np
import openpyxl
import pandas as pd
import pytest

from course_utils.datasets.reading import read_table
from tests.words.pseudo import english

BODY = "41.5,1,950\n72,3,1325.5\n108,5,2100\n60,2,1180\n"
PLAIN = "size,floor,rent\n" + BODY
NAMED = "owner,size,floor,rent\nAnn,41.5,1,950\nBo Li,72,3,1325.5\nCarla,108,5,2100\nDee,60,2,1180\n"
NUMBERED = "no,size,floor,rent\n" + "".join(f"{k},{row}\n" for k, row in enumerate(BODY.split(), 1))
PAIRS = "owner,rent\nAnn,950\nBo Li,1325.5\nCarla,2100\nDee,1180\n"
RENTS = [950, 1325.5, 2100, 1180]


def stored(cell):
    try:
        return float(cell)
    except ValueError:
        return cell or None


def read(text, form="csv", **options):
    """The table and the warnings, with the text saved as it is, as a European CSV or as a workbook."""
    file, rows = io.BytesIO(), list(csv.reader(text.splitlines()))
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([stored(cell) for cell in row])
        book.save(file)
    elif form == "european":
        file.write("\r\n".join(";".join(cell.replace(".", ",") for cell in row) for row in rows).encode())
    else:
        file.write(text.encode())
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        return read_table(file, **options), [str(w.message) for w in caught if w.category is UserWarning]


each_form = pytest.mark.parametrize("form", ["csv", "european", "xlsx"])


@each_form
@pytest.mark.parametrize(
    "top, foot",
    [
        (PLAIN, "281.5,11,5555.5"),
        (PLAIN, "70.375,2.75,1388.875"),
        (PLAIN, ",,5555.5"),
        (PLAIN, "\n70.4,3,1388.9"),
        (PLAIN, "Yhteensä,11,5555.5"),
        (PLAIN, "Total,4,4375.5"),
        (PLAIN, "合计,,5555.5\nSource: a survey,,"),
        (PLAIN, "70.375,2.75,1388.875\n281.5,11,5555.5"),
        (NAMED, "Razem,281.5,11,5555.5"),
        (NAMED, "Keskiarvo,70.38,2.75,1388.88"),
        (NAMED, "Ortalama,70.4,3,1388.9"),
        (NAMED, "All flats,281.5,2.75,5555.5"),
        (NAMED, "Total,281.5,7,5555.5"),
        (NAMED, "Total,282,11,5556"),
        (NAMED, ",281.5,11,5555.5"),
        (NAMED, "Lowest,41.5,1,950\nHighest,108,5,2100\nMittel,70.375,2.75,1388.875"),
        (NAMED, "Mean,70.38,2.75,1388.88\nSD,28.05,1.71,498.68\nN,4,4,4"),
        (NAMED, "Median,66,2.5,1252.75"),
        (NAMED, "Count,4,4,4"),
        (PLAIN, "Note: a, b\nSee also, x"),
        (NAMED, "Max,108,5,2100"),
        (NAMED, "Total,281.5,11,5555.5\nShare,,,0.31"),
        (NUMBERED, "Итог,281.5,11,5555.5"),
        (NUMBERED, "5,281.5,11,5555.5"),
        (PAIRS, "Toplam,5555.5"),
        (PAIRS, "Promedio,1388.875"),
        (PLAIN, "\nFrom the town hall"),
        (PLAIN, "Source: town hall, 2024"),
        (PLAIN, "Rents in euros, rounded"),
        (PLAIN, "\nQuelle: Amt, Berlin, Mai, 2024, Seite 3"),
        (PLAIN, "* estimated, see page 3\n** provisional"),
        (PLAIN, "注：数据来自网络,仅供参考"),
        (PLAIN, "\nChecked by,Ann,2024-03-01"),
        (NAMED, "Source: town hall, 2024"),
        (NAMED, "\nPrepared by,Ann,,"),
        (NAMED, "All the rents are given in euros, and are rounded"),
        (PAIRS, "\nSource: town hall, 2024"),
    ],
)
def test_the_foot_is_left_out_aloud(top, foot, form):
    table, said = read(top + foot + "\n", form)
    assert table["rent"].tolist() == RENTS and list(table) == top.split("\n")[0].split(",")
    assert len(said) == len(foot.strip().split("\n")) and all("left out" in words for words in said)


@each_form
@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n",
        "x,y\n10,100\n20,200\n30,300\n",
        "x,y\n1,1\n1,2\n2,3\n3,5\n5,8\n",
        "x,y\n-1,-2\n1,2\n-2,-4\n2,4\n0,0\n",
        "heat,time\n100,10\n200,10\n100,20\n200,20\n150,15\n",
        "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n",
        "a,b,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n",
        PLAIN + "281.5,6,4100\n",
        PLAIN + "108,5,2100\n",
        PLAIN + "70.375,4,1500\n",
        PLAIN + "\n90,4,1700\n",
        PLAIN + ",,1700\n",
        NAMED + "Max,90,4,1700\n",
        NAMED + "Eve,108,5,2100\n",
        NAMED + "Maria de la Cruz,,,\n",
        NAMED + "Note: the new owner,90,4,1700\n",
        NAMED + "\nEve,90,,\n",
        "name,a,b\nAnn,,\nBo,5,6\nCy,7,9\n",
        "a,b\n?,?\n5,6\n7,9\n",
        "name,a,b,c\nAnn,1,,\nBo,5,6,2\nCy,7,9,1\n",
    ],
)
def test_data_that_looks_like_something_else_is_kept(text, form):
    table, said = read(text, form)
    assert (len(table), said) == (len([line for line in text.split("\n") if line]) - 1, [])


@pytest.mark.parametrize(
    "text, row",
    [
        ("x\n10\n20\n30\n40\n100\n", 6),
        ("x,y\n1,2\n2,4\n3,6\n6,12\n", 5),
        ("firm,staff,sales\nShell,90,380\nBP,70,240\nEni,32,130\nTotal,101,260\n", 5),
        ("film,year\nAlien,1979\nHeat,1995\nUp,2009\nStar Wars: A New Hope,1977\n", 5),
        (NAMED.replace("Ann", "Whole town,281.5,11,5555.5\nAnn"), 2),
        (NAMED.replace("Carla", "小计,113.5,4,2275.5\nCarla"), 4),
        (NAMED + "East,281.5,11,5555.5\nEve,90,4,1700\n", 6),
    ],
)
def test_a_doubtful_row_is_kept_aloud(text, row):
    table, said = read(text)
    assert len(table) == text.count("\n") - 1
    assert len(said) == 1 and f"Row {row} " in said[0] and "kept as data" in said[0]


@pytest.mark.parametrize("seed", range(12))
def test_summaries_of_random_tables(seed):
    rng = np.random.default_rng(seed)
    data = pd.DataFrame(rng.lognormal(4, 1, (rng.choice([5, 40, 3000]), 3)).round(seed % 3), columns=list("abc"))
    foot = data.agg([["sum"], ["mean", "sum"], ["min", "max", "mean", "std"]][seed // 4]).round(3)
    for rows in data, pd.concat([data, foot]):
        table, said = read(rows.to_csv(index=False))
        assert table.to_dict("list") == data.to_dict("list") and len(said) == len(rows) - len(data)


@each_form
@pytest.mark.parametrize(
    "heading, names, left_out",
    [
        ("size,floor,rent\n(m²),,(€)", "size,floor,rent", 1),
        ("size,floor,rent\nm2,-,1000 EUR", "size,floor,rent", 1),
        ("size,floor,rent\n,,EUR", "size,floor,rent", 1),
        ("size,floor,rent\n-,-,-", "size,floor,rent", 1),
        ("size,floor,rent\nm2,,", "size,floor,rent", 1),
        ("面积,楼层,租金\nsize,floor,rent\n平方米,层,元", "面积,楼层,租金", 2),
        ("Rents,,\n\nsize,floor,rent\nm2,no,EUR", "size,floor,rent", 1),
        ("flat,,rent\nsize,floor,", "size,floor,rent", 0),
        ("flat,,rent\nsize,floor,\nm2,no,EUR", "size,floor,rent", 1),
        ("Rents,May,2024\nsize,floor,rent", "size,floor,rent", 1),
        ("size,other,\n,floor,rent", "size,floor,rent", 0),
        ("flat,flat,money\nsize,floor,rent", "size,floor,rent", 0),
        ("size,rent,\n,2023,2024", "size,2023,2024", 0),
        ("old,,new\nrent,floor,rent", "old rent,floor,new rent", 0),
        (",floor,rent\nsize,,", "size,floor,rent", 0),
        ("Station,Oslo\nHeight,94\nsize,floor,rent", "size,floor,rent", 2),
        ("Source,Town hall\n\nUpdated,2025-07-01\n\nsize,2023,2024", "size,2023,2024", 2),
        ("Source,Town hall,May\nUnit,EUR,net\n\nsize,floor,rent", "size,floor,rent", 2),
    ],
)
def test_headings(heading, names, left_out, form):
    table, said = read(f"{heading}\n{BODY}", form)
    assert list(table) == names.split(",") and table.iloc[:, -1].tolist() == RENTS
    assert len(said) == left_out


def test_units_under_named_names_and_beside_text():
    table, said = read("Rents\n" + NAMED.replace("\n", "\nname,m2,no,EUR\n", 1), header=1)
    assert table["rent"].tolist() == RENTS and len(said) == 1 and "header=2" in said[0]


@pytest.mark.parametrize("sep", " ,;\t")
@pytest.mark.parametrize(
    "text, expected",
    [
        ('"a" "b"\n"7" 1 200\n"3" 2 500\n', {"a": [1, 2], "b": [200, 500]}),
        ("a b\n1 5 20\n2 6.5 50\n", {"a": [5, 6.5], "b": [20, 50]}),
        ('"a"\n"1" 5\n"2" 7\n', {"a": [5, 7]}),
        ('"a" "b"\n"1" 5 "x"\n"2" 7 "y"\n', {"a": [5, 7], "b": ["x", "y"]}),
        ("a b\nFiat 5 20\nVolvo 7 50\n", {"column 1": ["Fiat", "Volvo"], "a": [5, 7], "b": [20, 50]}),
    ],
)
def test_rows_with_labels_as_r_writes_them(text, expected, sep):
    table, said = read(text.replace(" ", sep))
    assert table.to_dict("list") == expected and len(said) == 1


def test_warnings_and_errors_are_looked_up(pseudo_language):
    said = read("甲,乙\n\n子,丑,寅\n米,层,元\n" + BODY + "281.5,11,5555.5\n\n注：略\n")[1]
    said += read("子 丑\n1 5 20\n2 6 50\n")[1] + read("子\n10\n20\n30\n40\n100\n")[1]
    assert len(said) == 6
    for text in "", "子,丑\n1,2\n3,4\n5,6错\n", "子;丑\n1;1,200\n", "子;丑\n1.5;1,2\n", "子,丑\n1,2\n3\n4,5\n", "%PDF-":
        with pytest.raises(ValueError) as error:
            read(text)
        said.append(str(error.value))
    assert english(" ".join(said)) == []
