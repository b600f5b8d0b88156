"""Make the example reports beside this file again: `python reports/make.py`."""

import shutil
from contextlib import chdir
from pathlib import Path

import tilewright

GENERATED = {
    "challenges": ("pentominoes-6x10", 20, "starter,easy,medium,hard,expert"),
    "deals": ("deal-classic", 8, None),
}
SECONDS_FOR_A_ROW = 600
"""Ample, so that a slow machine makes the same reports."""


def main() -> None:
    with chdir(Path(__file__).parent):
        for folder, (source, number, grades) in GENERATED.items():
            shutil.rmtree(folder, ignore_errors=True)
            tilewright.generate(source, number, folder, grade=grades)
        for name in ("town", *GENERATED):
            report = tilewright.report(name, name, time_limit=SECONDS_FOR_A_ROW)
            if report.exit_code:
                raise SystemExit(next(row.error for row in report.puzzles if row.error))
            print(Path(name, "index.html").resolve())


if __name__ == "__main__":
    main()
