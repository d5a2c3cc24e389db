"""How far a workbook's sheets reach, found without giving memory to their empty cells.

Calamine takes memory for every cell up to a sheet's furthest, and aborts the process if there is
none. It loads the sheets of `xlsx` and `xlsb` when asked, and those of `xls` and `ods` all at once.
"""
