"""Time kt.read_table against pandas told the right options, on 100,000 rows and 50 columns."""

import tempfile
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
import pandas as pd

import kmeans_teach as kt

ROWS, COLUMNS = 100_000, 50
SHEET_ROWS = 20_000  # writing a workbook to be read takes longer than the rest together
REPEATS = 5


def compare(label, path, read=pd.read_csv, **options):
    """Print one row: each reader's median time, with their runs interleaved."""
    readers = [partial(kt.read_table, path), partial(read, path, **options)]
    table, frame = (reader() for reader in readers)
    np.testing.assert_allclose(table.values, frame[table.columns].iloc[table.rows])
    times = [[timeit(reader, number=1) for reader in readers] for _ in range(REPEATS)]
    ours, theirs = np.median(times, axis=0)
    print(f"| {label} | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.1f}x |")


def main():
    rng = np.random.default_rng(0)
    full = pd.DataFrame(rng.normal(50, 20, (ROWS, COLUMNS))).add_prefix("x")
    short = full.round(3)
    coded = short.iloc[:, 2:].mask(short > 95)
    coded.insert(0, "编号", [f"{i:06}" for i in range(ROWS)])
    coded.insert(1, "地区", np.resize(["东区", "西区", "南区"], ROWS))
    names = ["".join(letters) for letters in rng.choice(list("bdeghiklopt"), (ROWS, 9))]
    named = short.iloc[:, 2:].assign(name=names, time=pd.date_range("2020", periods=ROWS, freq="h"))
    totalled = pd.concat([short.iloc[:, 1:], short.iloc[:, 1:].agg(["mean", "std"]).round(3)])
    chinese = {"encoding": "gbk", "sep": ";", "decimal": ","}

    print("| File | read_table | pandas | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        csv, xlsx = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        kinds = {"whole numbers": short.astype(int), "3 decimals": short, "full precision": full}
        for label, frame in kinds.items():
            frame.to_csv(csv, index=False)
            compare(f"CSV, {label}", csv)
        coded.to_csv(csv, index=False, lineterminator="\r\n", na_rep="NA", **chinese)
        compare("CSV in GBK, with semicolons, codes and NA", csv, dtype={"编号": str}, **chinese)
        named.to_csv(csv, index=False, lineterminator="\r\n", encoding="utf-8-sig")
        compare("CSV with a different name and time in every row", csv, parse_dates=["time"])
        totalled.to_csv(csv, index_label="id")
        compare("CSV with mean and std below a column of IDs", csv, dtype={"id": str})
        short.astype(object).mask(short > 130, "absent").to_csv(csv, index=False)
        compare("CSV with a stray word in most columns", csv, na_values=["absent"])
        short.head(SHEET_ROWS).to_excel(xlsx, index=False, engine="xlsxwriter")
        compare(f"xlsx, {SHEET_ROWS:,} rows", xlsx, pd.read_excel, engine="calamine")


if __name__ == "__main__":
    main()
