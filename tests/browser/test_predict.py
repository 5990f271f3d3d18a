import csv
import io

import pandas as pd
from playwright.sync_api import expect

PARCELS = b"weight;price\n0,5;10\n1,25;25\n2,75;55\n"


def test_a_row_and_a_file_are_read_as_the_upload_was_written(arrive):
    visitor = arrive().open("/predict?predict_view=file").upload(PARCELS)
    visitor.type("` weight `", "1,750").sees("predicts 35 for 'price'")

    visitor.upload(b"id;weight\n02134;1,250\n=1+1;heavy\n;\n12A;0,625\n", "new.csv", "stMain")
    visitor.sees("'new.csv': 2 of 4 rows predicted.")
    visitor.upload(b"a;b\n1;2\n", "bad.csv", "stMain").sees("'bad.csv' was not used. The rows have no column named")
    rows = csv.reader(io.StringIO(visitor.download("Rows with predictions").decode("utf-8-sig")), delimiter=";")
    assert [row[:3] for row in rows] == [
        ["id", "weight", "predicted price"],
        ["02134", "1,250", "25"],
        ["'=1+1", "heavy", ""],
        ["", "", ""],
        ["12A", "0,625", "12,5"],
    ]
    visitor.main.get_by_test_id("stDataFrame").hover()
    expect(visitor.main.get_by_role("button", name="Download as CSV")).to_be_hidden()


def test_the_new_files_sheet_can_be_chosen(arrive):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"region": ["north", "south"], "sold": [3, 4]}).to_excel(writer, sheet_name="Summary", index=False)
        pd.DataFrame({"size (sq ft)": [900, 1200, 1500]}).to_excel(writer, sheet_name="Houses", index=False)
    tall = {"width": 1366, "height": 1500}  # an open menu closes if the page scrolls
    visitor = arrive(viewport=tall).open("/predict?predict_view=file&features=size")
    visitor.upload(book.getvalue(), "book.xlsx", "stMain").sees("'book.xlsx' was not used.")
    visitor.page.get_by_text("Change how the file is read").click()
    visitor.page.get_by_text("leave on automatic").hover()  # waits for the options to finish sliding open
    visitor.settled().choose("Sheet", "Houses")
    visitor.page.get_by_role("button", name="Read again").click()
    visitor.sees("'book.xlsx': 3 of 3 rows predicted.")
