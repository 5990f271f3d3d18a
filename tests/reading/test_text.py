"""Text files: encodings, separators, where the table starts and ends, and malformed lines."""

import csv
import html

import pytest

from linreg.errors import InputError
from linreg.reading import read_table
from tests.reading.fixtures import CLEAN, HEADER, ROWS, cells, notes, read, text


def quoted(cell):
    return f'"{cell}"' if isinstance(cell, str) else str(cell)


def german(cell):
    return cell if isinstance(cell, str) else f"{cell:,}".translate(str.maketrans(",.", ".,"))


SAVED_AS = {
    "semicolons": (text(";"), "semicolons"),
    "tabs": (text("\t"), "tabs"),
    "bars": (text("|"), "bars"),
    "runs of spaces": (text("   ", cell=quoted).replace("\n", " \n  "), "spaces"),
    "spaces and a tab": (text("  ", cell=quoted).replace('"  ', '"\t'), "spaces"),
    "space before quotes": (text(", ", cell=quoted), None),
    "all quoted": (text(cell=lambda cell: f'"{cell}"'), None),
    "padded": (text(cell=lambda cell: f" {cell} "), None),
    "German numbers": (text(";", cell=german), "decimal commas in 'área'"),
    "UTF-8 with a mark": (text().encode("utf-8-sig"), None),
    "UTF-16": (text("\t").encode("utf-16"), "UTF-16"),
    "Windows-1252": (text().encode("cp1252"), "Windows-1252"),
    "Windows line ends": (text().replace("\n", "\r\n"), None),
    "old Mac line ends": (text().replace("\n", "\r"), None),
    "mixed line ends": (text().replace("\n", "\r", 2).rstrip(), None),
    "title": ("Houses, sold\n\n" + text(), "line 3 as the header"),
    "padded title": ("Houses;;\n;;\n" + text(";"), "'Houses'"),
    "export details": ("Source:,Registry\nRows:,4\nMade:,2024-01-31\n\n" + text(), "lines 1, 2 and 3"),
    "comments": ("# one\n# two, three\n" + text("\t"), "lines 1 and 2"),
    "hint for Excel": ("sep=;\n" + text(";"), "line 1"),
    "group names": ("place,sale,sale\n" + text(), "line 2 as the header"),
    "units": (text(rows=[HEADER, ["", "(m²)", "(€)"], *ROWS]), "We left out line 2"),
    "empty rows": (text().replace("\n", "\n\n", 2) + ",,\n  \n", "4 empty rows"),
    "empty columns": (text(rows=[["", *row, ""] for row in (HEADER, *ROWS)]), "2 empty columns"),
    "separator after data": (text(rows=[HEADER, *([*row, ""] for row in ROWS)]), None),
    "footer": (text() + ",,\nSource: registry,,\n", "'Source: registry'"),
}


@pytest.mark.parametrize(("content", "note"), SAVED_AS.values(), ids=SAVED_AS)
def test_reads_as_the_clean_file_and_says_what_it_assumed(content, note):
    table = read(content)
    assert cells(table) == CLEAN
    assert (note in notes(table)) if note else (table.notes == ())
    assert table.questions == ()


def test_a_clean_file_needs_no_notes_whatever_its_name(tmp_path):
    path = tmp_path / "houses.xlsx"
    path.write_text(text(), "utf-8")
    table = read_table(path)
    assert (cells(table), table.notes, table.unread) == (CLEAN, (), {})
    assert list(map(str, table.frame.dtypes)) == ["category", "float64", "float64"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x,y\n1,2", {"x": [1], "y": [2]}),
        ("x\n1,5\n2,25", {"x": [1.5, 2.25]}),
        ("size (sq ft)\n1200\n1300", {"size (sq ft)": [1200, 1300]}),
        ("home town\nLe Mans\nLa Paz", {"home town": ["Le Mans", "La Paz"]}),
        ("a,b\nO'Neil,Land's End", {"a": ["O'Neil"], "b": ["Land's End"]}),
        ("1,2\n3,4", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("1,5;2,5\n3,5;4,5", {"column 1": [1.5, 3.5], "column 2": [2.5, 4.5]}),
        ("a,?\nb,2\nc,3", {"column 1": ["a", "b", "c"], "column 2": [None, 2, 3]}),
        ("x y\n100 200\n300 400", {"x": [100, 300], "y": [200, 400]}),
        ("# made today\n# x y\n1 2\n3 4", {"x": [1, 3], "y": [2, 4]}),
        ("Wind speed  Air heat\n1.5 2\n3 4", {"Wind speed": [1.5, 3], "Air heat": [2, 4]}),
        ('"x" "y"\n"7" 1 2\n"8" 3 4', {"row name": ["7", "8"], "x": [1, 3], "y": [2, 4]}),
        (",x\n0,1.5\n1,2.5", {"column 1": [0, 1], "x": [1.5, 2.5]}),
        ("land,1990,1991\na,1,5\nb,7,2", {"land": ["a", "b"], "1990": [1, 7], "1991": [5, 2]}),
        ("name,age\na,old\nb,3\nc,4", {"name": ["a", "b", "c"], "age": [None, 3, 4]}),
        ("x, X ,x (2)\n1,2,3", {"x": [1], "X (3)": [2], "x (2)": [3]}),
        ("tags,y\na;b,1\nc;d,2", {"tags": ["a;b", "c;d"], "y": [1, 2]}),
        ("50kg,150cm\n60kg,160cm\n70kg,170cm", {"column 1": [50, 60, 70], "column 2": [150, 160, 170]}),
        ("2001,2005\n2002,2150\n2003,2300", {"column 1": [2001, 2002, 2003], "column 2": [2005, 2150, 2300]}),
        ("2001,2005\n3,7\n4,9", {"column 1": [2001, 3, 4], "column 2": [2005, 7, 9]}),
        ("a,2001,2005\nb,2003,2004", {"column 1": ["a", "b"], "column 2": [2001, 2003], "column 3": [2005, 2004]}),
        ("0,1,2\n1,3,5", {"column 1": [0, 1], "column 2": [1, 3], "column 3": [2, 5]}),
        ("0,1,2\n0.5,3,5", {"0": [0.5], "1": [3], "2": [5]}),
        ("who,100m,200m\na,10.5,21\nb,11,23", {"who": ["a", "b"], "100m": [10.5, 11], "200m": [21, 23]}),
        ("house size price\n100 250\n120 300", {"column 1": [100, 120], "column 2": [250, 300]}),
        ("price\n100 250\n120 300", {"price": [100250, 120300]}),
        ("1,5 2,5\n3,5 4,5", {"column 1": [1.5, 3.5], "column 2": [2.5, 4.5]}),
        ("x;a;b\n1,5;p;q\n2,5;r;s", {"x": [1.5, 2.5], "a": ["p", "r"], "b": ["q", "s"]}),
        ("Room no\tx\nRoom 1\t5\nRoom 2\t7", {"Room no": ["Room 1", "Room 2"], "x": [5, 7]}),
        ("x,y\n1,2\nlost,lost\n3,4\n5,6\n7,8", {"x": [1, None, 3, 5, 7], "y": [2, None, 4, 6, 8]}),
        ("x,y\n1,2,\n3,4,\n5,5,6\n7,8,", {"x": [1, 3, 7], "y": [2, 4, 8]}),
        ("x,y\nMazda,1,2\nFiat,3,4", {"row name": ["Mazda", "Fiat"], "x": [1, 3], "y": [2, 4]}),
        ("name x\na 1,5\nb 2,5", {"name": ["a", "b"], "x": [1.5, 2.5]}),
        (",0,1\n0,0.5,2\n1,1.5,3", {"column 1": [0, 1], "0": [0.5, 1.5], "1": [2, 3]}),
        ("a,b,y\np,q,1\nTotal,All,1", {"a": ["p"], "b": ["q"], "y": [1]}),
        ("Place,Oslo\n2024,5\n\nx,y\n1,2\n3,4", {"x": [1, 3], "y": [2, 4]}),
        ("name,x\n\na,1\n\nb,old\n\nc,3\n\nd,4", {"name": ["a", "b", "c", "d"], "x": [1, None, 3, 4]}),
        ('t,y\n"a, ""b""",1\n"c",2', {"t": ['a, "b"', "c"], "y": [1, 2]}),
        ("€,y\n1,2", {"€": [1], "y": [2]}),
        ('"a\nb",`%{x}` <b>\n1,2', {"a b": [1], "`%{x}` <b>": [2]}),
    ],
)
def test_small_and_odd_tables(content, expected):
    assert cells(read(content)) == expected


def test_malformed_lines_are_numbered_as_an_editor_shows_them():
    table = read('Title\nx,y,z\n1,2,"a\nb"\n3,4,c,d\n5,6\n\n7,8,e\n9,9,f\n1,1,g\nend\n')
    assert cells(table)["x"] == [1, 5, 7, 9, 1]
    assert "We left out lines 5 and 11" in notes(table)
    assert "fewer than 3 cells on line 6" in notes(table)
    assert "runs on from line 3" in notes(table)


def test_an_unclosed_quotation_mark_does_not_swallow_rows():
    with pytest.raises(InputError, match="Line 3 opens a quotation mark"):
        read('x,y\n1,a\n2,"b\n3,c\n4,d\n')


@pytest.mark.parametrize(
    "content", ["x,y\n1,5,2,5\n3,5,4,5", "x,y\n1,2\n2,4\n3,6,1\n4,8,0\n5,10,1\n6,12,1", "x;y\n3;6;1\n4;8;0"]
)
def test_rows_that_are_wider_than_the_header_do_not_shift_the_columns(content):
    with pytest.raises(InputError, match="has 2 names, but most rows have more"):
        read(content)


def test_a_small_file_leaves_the_limit_of_the_csv_module_alone():
    limit = csv.field_size_limit(1000)
    read(text())
    assert csv.field_size_limit(limit) == 1000


def test_a_cell_may_be_as_long_as_a_line():
    assert cells(read(f'x,y\n1,{"a" * 140_000}\n2,"{"b" * 900_000}",\n'))["y"] == ["a" * 140_000, "b" * 900_000]


@pytest.mark.parametrize(
    "last",
    [
        [["Total", 1099, 2537180]],
        [["Grand total:", "", 7]],
        [["Total sales", 1099, 2537180]],
        [["Average", 274.75, 634295]],
        [["", "TOTAL", 2537180]],
        [["Sum", 1099, 2537180], ["Mean", 274.8, 634295]],
        [["", "", ""], ["Total", 1099, 2537180], [], ["Source: registry"]],
    ],
)
def test_last_rows_that_are_labelled_as_totals_are_left_out(last):
    table = read(text(rows=[HEADER, *ROWS, *last]))
    assert cells(table) == CLEAN
    assert "of totals" in notes(table)


@pytest.mark.parametrize(
    "last", [[["Total Recall", 3, 4]], [["Average", 3, 4]], [["Total", 1, 2], ["Oslo", 3, 4], ["Total", 5, 6]]]
)
def test_no_row_goes_on_a_guess(last):
    table = read(text(rows=[HEADER, *ROWS, *last]))
    assert (len(table.frame), table.notes) == (len(ROWS) + len(last), ())


def test_sums_with_no_label_are_kept_and_pointed_out():
    table = read(text(rows=[HEADER, *ROWS, ["", 1099, 2537180]]))
    assert len(table.frame) == 5
    assert "looks like a total" in notes(table)


@pytest.mark.parametrize("name", ["€", "½", "±", "°C", "m²", "Größe", "price_£"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_short_names_above_punctuation_are_decoded(name, encoding):
    table = read((f"{name};y\n" + "$1;(5%)\n" * 5).encode(encoding))
    assert list(table.frame) == [name, "y"]
    assert table.assumed_encoding == ("garbled" in notes(table)) == (encoding == "cp1252")


def test_an_open_binary_file_is_read(tmp_path):
    (tmp_path / "a.csv").write_text(text(), "utf-8")
    with (tmp_path / "a.csv").open("rb") as file:
        assert cells(read_table(file)) == CLEAN
    with (tmp_path / "a.csv").open(encoding="utf-8") as file, pytest.raises(InputError, match="binary file"):
        read_table(file)


def test_a_table_shows_its_rows_and_notes_with_names_as_text():
    table = read("<b>x</b>;y\n1,5;<i>\n2,5;b")
    for shown in (repr(table), html.unescape(table._repr_html_())):
        assert all(part in shown for part in ("2 rows and 2 columns", "<b>x</b>", "<i>", "2.5", *table.notes))
    assert "<b>" not in table._repr_html_() and "<i>" not in table._repr_html_()


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("цена,y\n1,2".encode("cp1251"), {"encoding": "windows-1251"}, {"цена": [1], "y": [2]}),
        ("é,y\n1,2".encode("utf-8-sig"), {"encoding": "utf-8-sig"}, {"é": [1], "y": [2]}),
        ("x:y\n1:2", {"separator": ":"}, {"x": [1], "y": [2]}),
        ("x;y\n1.234;2", {"decimal": ","}, {"x": [1234], "y": [2]}),
        ("a,b\n\n5,7\n1,2", {"header_row": 3}, {"5": [1], "7": [2]}),
        ("a,b\nc,d", {"header_row": 0}, {"column 1": ["a", "c"], "column 2": ["b", "d"]}),
        ("Zip,y\n007,2", {"types": ((" ZIP", "text"), ("absent", "date"))}, {"Zip": ["007"], "y": [2]}),
        ("x,y\n,2", {"types": (("x", "number"),)}, {"x": [None], "y": [2]}),
    ],
)
def test_overrides(content, options, expected):
    assert cells(read(content, **options)) == expected
