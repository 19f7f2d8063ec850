"""Uploads: a table in lesson 10, as a contest entrant uses it, and a photograph in lesson 09."""

from pathlib import Path

import nbformat
import numpy as np
import openpyxl
from lab import lesson
from PIL import Image
from playwright.sync_api import expect

GBK = Path(__file__).parents[1] / "tables" / "files" / "regions_gbk.csv"
OPEN = "from kmeans_teach.explorers.workbench import Workbench\nbench = Workbench()\nbench"
SLOW = 120_000


def upload(bench, path):
    with bench.page.expect_file_chooser() as chooser:
        bench.box.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)
    expect(bench.box.get_by_label("or path")).to_have_value(f"my_work/{path.name}", timeout=SLOW)
    bench.notebook.settle()


def click(bench, name):
    bench.box.get_by_role("button", name=name, exact=True).click()
    bench.notebook.settle()


def saved_report(notebook):
    """Save the notebook, and give the outputs of the report's cell."""
    notebook.command("docmanager:save")
    return str(nbformat.read(notebook.path, 4).cells[report_cell(notebook)].outputs)


def report_cell(notebook):
    return [cell.source for cell in nbformat.read(notebook.path, 4).cells].index("bench.report()")


def test_a_gbk_file_is_exported_reported_and_kept(lab):
    with lab.open(lesson(10)) as notebook:
        notebook.run()
        bench = notebook.explorer("Workbench()").show()
        upload(bench, GBK)
        bench.box.get_by_label("汽车拥有量").uncheck()
        click(bench, "Clusters")
        bench.press(bench.control("K"), "Home", "ArrowRight")
        assert bench.box.bounding_box()["height"] < bench.page.viewport_size["height"] - 200
        bench.control("Export").dblclick()
        notebook.settle()
        (saved,) = (notebook.path.parent / "my_work").glob("regions_gbk K*")
        header, *rows = openpyxl.load_workbook(saved / "clusters.xlsx")["Rows"].values
        assert header[1:] == ("人均收入", "城镇人口比重", "汽车拥有量", "cluster", "silhouette")
        assert (len(rows), {row[4] for row in rows}) == (6, {0, 1})

        assert "Run its cell again" in bench.readout()
        notebook.run(report_cell(notebook))
        assert "Run its cell again" not in bench.readout()
        report = saved_report(notebook)
        assert "Report on regions_gbk.csv" in report
        assert "k=2. After any change" in report
        assert report.count("'image/png': 'iVBOR") == 3
        assert "penguins" not in report
        assert not notebook.errors()

        notebook.end_kernel()
        notebook.load()
        notebook.run()
        assert saved_report(notebook) == report

        notebook.load()
        bench = notebook.explorer("Workbench()").show()
        bench.press(bench.control("K"), "ArrowRight")
        assert "Run its cell again" in bench.readout()
        assert saved_report(notebook) == report


def test_enter_reads_a_corrected_file_and_a_restart_is_named(lab, tmp_path):
    path = tmp_path / "plots.csv"
    path.write_text("x,y\n1.5,5\n2,4\n9,1\n8,2\n", encoding="utf-8")
    with lab.open([OPEN]) as notebook:
        notebook.run()
        bench = notebook.explorer("Workbench()").show()
        box = bench.box.get_by_label("or path")
        box.fill(f'"{path}"')
        box.press("Enter")
        expect(bench.box.locator(".kt-readout")).to_contain_text("4 rows, 2 features")
        bench.box.get_by_label("y", exact=True).uncheck()
        notebook.settle()
        path.write_text(path.read_text("utf-8") + "7,7\n", encoding="utf-8")
        box.press("Enter")
        expect(bench.box.locator(".kt-readout")).to_contain_text("5 rows")
        assert notebook.python("print(bench.result.table.columns)").strip() == "['x']"

        notebook.page.evaluate("lab.panel().sessionContext.restartKernel()")
        expect(bench.box).to_be_hidden()  # the stored picture takes its place
        bench.box.locator("input[type=file]").set_input_files(path)  # as from a dialog left open
        expect(bench.box.locator("button.mod-primary")).to_have_text("Run the cells again")


def test_an_earlier_workbench_keeps_its_result_when_its_cell_is_edited(lab):
    cell = "from kmeans_teach.explorers.workbench import Workbench\nfirst = Workbench(k=2)"
    with lab.open([cell]) as notebook:
        notebook.run()
        edit = "code => lab.panel().content.widgets[0].model.sharedModel.setSource(code)"
        notebook.page.evaluate(edit, "second = Workbench(k=3)")
        notebook.run(0)
        assert notebook.python("print(first.result.k, second.result.k)").strip() == "2 3"


def test_an_upload_larger_than_jupyters_messages_arrives_whole(lab, tmp_path):
    path = tmp_path / "long.csv"
    np.savetxt(path, np.random.default_rng(0).normal(size=(100_000, 5)), delimiter=",")
    assert path.stat().st_size > 10 * 2**20
    with lab.open([OPEN]) as notebook:
        notebook.run()
        upload(bench := notebook.explorer("Workbench()").show(), path)
        assert bench.readout().startswith("100,000 rows, 5 features")
        assert (notebook.path.parent / "my_work/long.csv").read_bytes() == path.read_bytes()


def test_names_stay_text(lab, tmp_path):
    path, names = tmp_path / "names.csv", ["cost $ (US$)", "<b>size</b>"]
    path.write_text(",".join(names) + "\n1.5,5\n2,4\n9,1\n8,2\n", encoding="utf-8")
    with lab.open([OPEN, "bench.report()"]) as notebook:
        notebook.run()
        upload(bench := notebook.explorer("Workbench()").show(), path)
        for view in "Reading", "Columns", "Profiles":
            click(bench, view)
            for name in names:
                expect(bench.box.locator("table:visible")).to_contain_text(name)
        notebook.run(1)
        notebook.page.wait_for_load_state("networkidle")  # MathJax loads when it is first needed
        expect(notebook.cell(1)).to_contain_text(", ".join(names))
        assert not notebook.page.locator(".jp-OutputArea :is(mjx-container, b)").count()


def test_a_photograph_over_ten_megabytes_arrives_and_a_text_file_is_refused(lab, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (2400, 1800, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(photo := tmp_path / "large.png", compress_level=0)
    assert photo.stat().st_size > 11e6
    with lab.open(["from kmeans_teach.explorers.images import Palette\nPalette()"]) as notebook:
        notebook.run()
        box = notebook.explorer("Palette()").show().box
        for file, words in (GBK, "not a picture"), (photo, "270,000 pixels"):
            box.locator("input[type=file]").set_input_files(file)
            expect(box.locator(".kt-readout")).to_contain_text(words, timeout=SLOW)
            notebook.settle()
        assert notebook.errors() == []
