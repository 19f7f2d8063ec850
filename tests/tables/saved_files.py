"""Tables as people save them, for the tests in this folder."""

import io

import openpyxl

from kmeans_teach import read_table


def read(text, **options):
    return read_table(text.encode("utf-8"), **options)


def workbook(edit=None, **sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(content)
    return content.getvalue()


def noted(table, *words):
    return any(all(word in note for word in words) for note in table.notes)
