"""Our readers of XLSX and Word files beside the libraries that could replace them.

Method. Twenty thousand questions of `question_bank` are written as XLSX, and a tenth of them as a
Word document. Each reader gets every cell or paragraph as text, in a process of its own; we take
its CPU time and peak resident memory. Then each spreadsheet reader is shown 7 formatted as 007.

python-calamine and python-docx are not dependencies. Install them to have them measured.
"""

import argparse
import importlib.util
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl
import psutil

from benchmarks.question_bank import rows, watch, write_file
from tests.question_bank.office_files import docx_parts, paragraph, zipped

XLSX_READERS = {
    "catch21_questions": "from catch21_questions.spreadsheets.sheets import read_rows\n"
    "got = read_rows(file)",
    "python_calamine": "from python_calamine import CalamineWorkbook\n"
    "got = CalamineWorkbook.from_path(file).get_sheet_by_index(0).to_python()",
    "openpyxl": "from openpyxl import load_workbook\n"
    "sheet = load_workbook(file, read_only=True, data_only=True).active\n"
    "got = [[c.number_format and c.value for c in row] for row in sheet.iter_rows()]",
}
WORD_READERS = {
    "catch21_questions": "from catch21_questions.readers.word import word_blocks\n"
    "from catch21_questions.unpacking import open_package\n"
    "with open_package(file.read_bytes()) as it: got = [[p.text] for p in word_blocks(it)]",
    "docx": "from docx import Document\n"
    "got = [[p.text, [r.bold for r in p.runs]] for p in Document(str(file)).paragraphs]",
}


def measure(code: str, file: Path) -> tuple[float, int, str]:
    """CPU seconds, peak bytes, and the first cell."""
    program = f"import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n{code}\nprint(got[0][0])"
    child = psutil.Popen([sys.executable, "-c", program, str(file)], stdout=subprocess.PIPE)
    peak, cpu = watch(child)
    return cpu, peak, child.stdout.read().decode().strip()


def main() -> None:
    parser = argparse.ArgumentParser(description="Our document readers beside libraries.")
    parser.add_argument("--quick", action="store_true", help="a tenth of the size")
    size = 2_000 if parser.parse_args().quick else 20_000
    with tempfile.TemporaryDirectory() as name:
        big, small, word = (Path(name) / each for each in ("big.xlsx", "007.xlsx", "quiz.docx"))
        write_file(big, size)
        book = openpyxl.Workbook()
        book.active["A1"], book.active["A1"].number_format = 7, "000"
        book.save(small)
        lines = (paragraph(it, min(at, 1)) for row in rows(size // 10) for at, it in enumerate(row))
        word.write_bytes(zipped(docx_parts("".join(lines))))
        for file, readers in ((big, XLSX_READERS), (word, WORD_READERS)):
            for module, code in readers.items():
                if importlib.util.find_spec(module) is None:
                    print(f"{file.suffix} {module:<18} is not installed")
                    continue
                cpu, peak, first = measure(code, file)
                shown = measure(code, small)[2] if file == big else first[:12]
                print(
                    f"{file.suffix} {module:<18} {cpu:5.1f} s  {peak / 1e6:4.0f} MB  gives {shown}"
                )


if __name__ == "__main__":
    main()
