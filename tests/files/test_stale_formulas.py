import re
import zipfile

import openpyxl

from cpuzzles.files.workbook_copy_out import WorkbookCopy

KEPT = {"A1": "=1+1", "A2": "=SUM(A1,Z:Z)", "A3": "=Other!D4", "A5": "=VLOOKUP(1,X1:Y2,2)"}
STALE = {
    "B1": "=SUM(C3:E5)",
    "B2": "=B1*2",
    "B3": "=COUNT(4:4)",
    "B4": '=INDIRECT("D4")',
    "B5": "=answer",
    "B6": "=Other!A1",
    "B7": "=SUM(C4:INDEX(F4:F5,1))",
    "B8": "=SUM(INDEX(C4:C5,1):F4)",
    "B9": '=SUMIF(X1:Y2,">0",C3)',
}


def test_a_copy_keeps_the_saved_values_of_just_the_formulas_that_are_still_right(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "My grid"
    for address, formula in (KEPT | STALE).items():
        book.active[address] = formula
    book.create_sheet("Other").append(["='My grid'!$D$4", "=D4"])
    book.save(tmp_path / "new.xlsx")
    with zipfile.ZipFile(tmp_path / "new.xlsx") as new, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in new.namelist():
            saved.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>7</v>", new.read(name)))
    with open(tmp_path / "copy.xlsx", "wb") as file:
        WorkbookCopy(tmp_path / "saved.xlsx", "D4").write(file, [[5]], "My grid")
    grid, other = openpyxl.load_workbook(tmp_path / "copy.xlsx", data_only=True)
    assert {address: grid[address].value for address in KEPT | STALE} == dict.fromkeys(KEPT, 7) | dict.fromkeys(STALE)
    assert (other["A1"].value, other["B1"].value) == (None, 7)
    assert openpyxl.load_workbook(tmp_path / "copy.xlsx").active["B2"].value == "=B1*2"
