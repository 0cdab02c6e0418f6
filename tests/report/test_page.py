import re
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.report.page import write_page
from relayfuzz.report.picture import MAX_NODES, picture_of
from relayfuzz.report.refreshing import fresh_page
from relayfuzz.store.known import Known
from relayfuzz.store.records import Finding
from relayfuzz.store.writing import open_store
from relayfuzz.triage.evidence import graph_of
from relayfuzz.worker.protocol import Build

LINK = "https://github.com/apache/tvm/issues/5115"
KNOWN = Known(frozenset(["old"]), {"old": LINK}, is_baseline=False)
MARKUP = """</code></pre></title></script>"'><img src=x onerror="document.title=1">{{ 7*7 }}&lt;"""
SCRIPT = '\nimport tvm\n\nassert 1 < 2 & 3, "é"\n'


def engine(executor, status, note=""):
    return {"executor": executor, "target": "llvm", "opt_level": 3, "status": status, "note": note}


def node(name, op, *args):
    return {"name": name, "op": op, "args": list(args), "attrs": [], "type": "int32[2]"}


def finding(name, op="add", **changes):
    plain = Finding(
        id=name,
        key=name,
        kind="wrong-result",
        title=f"{name} in {op}",
        source="relay",
        ops=[op],
        blamed="executor",
        guilty_pass=None,
        rate=1,
        steered=True,
        engines=[engine("debug", "ok"), engine("graph", "crash"), engine("vm", "wrong")],
        differences=[["element", "expected", "debug/llvm/3", "vm/llvm/3"], ["[1]", "4", "4", "5"]],
        error="",
        graph=[node("x", "input"), node("y", op, "x", "x")],
    )
    return replace(plain, **changes)


def save(folder, hits_of, build="first", script=SCRIPT):
    with open_store(folder) as store:
        store.use_build(Build(build, build, "", "", {}, "", "", {}))
        with store.transaction():
            store.count({"programs": 50, "op:add": 120, "op:sum": 1, "op:cos": 7})
            store.count({"drawable:add": 0, "drawable:erf": 0})
            for found, hits in hits_of:
                store.count({"seconds": 100})
                store.add_finding(found, {"repro.py": script.encode(), "report.md": b"# Report"})
                for _ in range(hits):
                    store.hit(found.key)


@pytest.fixture
def campaign(tmp_path):
    crash = finding("crash", "sum", kind="crash", source="torch", differences=[], error="Boom")
    undefined = finding("undefined", kind="undefined")
    save(tmp_path, [(undefined, 1), (finding("old"), 10), (crash, 9), (finding("wrong"), 2)])
    return tmp_path


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a folder's page, which must ask for no other file and raise no error."""
    with browser.new_context(offline=True) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))

        def open_page(folder, fragment=""):
            page.goto(write_page(folder, KNOWN).as_uri() + fragment)
            return page

        yield open_page
    assert not errors
    assert all("/index.html" in url for url in requests)


def listed(page):
    return page.locator(".finding:visible").evaluate_all("rows => rows.map(row => row.id)")


def pasted(page):
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").last.press("ControlOrMeta+v")
    return page.locator("textarea").last.input_value()


def test_new_findings_come_first_and_known_ones_link_upstream(visit, campaign):
    page = visit(campaign)
    assert listed(page) == ["wrong", "crash", "old", "undefined"]
    assert page.get_by_role("link", name="apache/tvm#5115").get_attribute("href") == LINK


def test_findings_sort_and_filter(visit, campaign):
    page = visit(campaign)
    page.get_by_role("button", name="Hits").click()
    assert listed(page) == ["old", "crash", "wrong", "undefined"]
    page.get_by_role("button", name="Hits").click()
    assert listed(page) == ["undefined", "wrong", "crash", "old"]
    page.get_by_label("Search").fill("in ADD")
    assert listed(page) == ["undefined", "wrong", "old"]
    page.get_by_label("Kind").select_option("wrong-result")
    page.get_by_label("New or known").select_option("new")
    assert listed(page) == ["wrong"]
    page.get_by_label("Source").select_option("torch")
    assert page.get_by_text("No finding matches").is_visible()


def test_a_finding_shows_its_graph_and_each_engines_values(visit, campaign):
    opened = visit(campaign, "#wrong").locator(".finding[open]")
    assert opened.locator(".graph .operator text").all_text_contents() == ["add", "y: int32[2]"]
    assert opened.locator(".graph path").count() == 2
    assert opened.locator("th .tag").all_inner_texts() == ["ok", "crash", "wrong"]
    assert opened.locator("td").all_inner_texts() == ["[1]", "4", "4", "", "5"]
    assert opened.locator(".differs").all_inner_texts() == ["5"]


@pytest.mark.parametrize("setup", ["", "delete Navigator.prototype.clipboard"])
def test_the_buttons_copy_each_file_exactly(visit, campaign, setup):
    page = visit(campaign, "#wrong")
    page.evaluate(setup)
    for name, text in [("repro.py", SCRIPT), ("report.md", "# Report")]:
        button = page.locator("#wrong").get_by_label(f"Copy {name}")
        button.click()
        button.get_by_text("Copied", exact=True).wait_for()
        assert pasted(page) == text


def test_the_charts_show_every_finding_and_operator(visit, campaign):
    page = visit(campaign)
    bars = page.locator(".coverage rect title").all_text_contents()
    assert bars == ["add: 120", "cos: 7", "sum: 1"]
    assert page.locator(".coverage rect.guilty").count() == 2
    assert page.get_by_text("3 of 4 operators reached").is_visible()
    assert page.locator(".timeline circle").count() == 4
    page.get_by_label("Search").fill("old")
    page.locator(".timeline circle.crash").click()
    page.locator("#crash[open]").get_by_text("Boom").wait_for()


def test_builds_are_kept_apart(visit, campaign):
    save(campaign, [(finding("later", key="wrong"), 1)], build="second")
    page = visit(campaign)
    assert listed(page) == ["later"]
    page.get_by_role("link", name="TVM first").click()
    page.locator("#build-first").wait_for()
    assert listed(page) == ["wrong", "crash", "old", "undefined"]


def test_text_from_cases_and_from_tvm_stays_text(visit, tmp_path):
    marked = finding(
        "marked",
        MARKUP,
        key=MARKUP,
        guilty_pass=MARKUP,
        error=MARKUP,
        engines=[engine("vm", "wrong", MARKUP)],
        differences=[["element", "expected", "vm/llvm/3"], [MARKUP, "4", MARKUP]],
    )
    save(tmp_path, [(marked, 1)], script=MARKUP)
    page = visit(tmp_path, "#marked")
    assert page.locator("img").count() == 0
    for part in (".title", ".error", ".differs", ".engines p", ".file code"):
        assert MARKUP in page.locator(part).first.inner_text()


def test_a_deleted_folder_leaves_its_finding_listed(visit, campaign):
    shutil.rmtree(campaign / "findings" / "wrong")
    opened = visit(campaign, "#wrong").locator(".finding[open]")
    assert "no longer in findings/wrong" in opened.inner_text()
    assert opened.locator(".copy").count() == 0


@pytest.mark.parametrize("seed", range(10))
def test_a_picture_has_every_node_and_argument_and_no_overlap(seed):
    graph = list(graph_of(draw_case(Random(seed), GeneratorConfig("relay")).program))
    picture, drawn = picture_of(graph), {node["name"]: node for node in graph[-MAX_NODES:]}
    assert sorted(box.name for box in picture.boxes) == sorted(drawn)
    arguments = [arg for node in drawn.values() for arg in node["args"] if arg in drawn]
    assert sum(has_arrow for _, has_arrow in picture.edges) == len(arguments)
    for a, b in combinations(picture.boxes, 2):
        assert a.x + a.width < b.x or a.y + a.height < b.y


def test_report_loads_no_heavy_library(campaign):
    command = [sys.executable, "-X", "importtime", "-m", "relayfuzz", "report", campaign]
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ended.stdout.strip() == str(campaign / "index.html")
    assert not re.search(r"\| +(numpy|tvm|torch)$", ended.stderr, re.MULTILINE)


def test_report_leaves_a_page_that_it_did_not_write(cli, campaign):
    (campaign / "index.html").write_text("mine")
    ended = cli("report", campaign)
    assert ended.returncode == 2
    assert "move it away" in ended.stderr
    assert (campaign / "index.html").read_text() == "mine"


def test_report_refuses_a_folder_without_a_campaign(cli, tmp_path):
    assert cli("report", tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())


def test_a_write_that_fails_leaves_the_last_page_whole(campaign):
    before = write_page(campaign, KNOWN).read_bytes()
    command = ["sh", "-c", 'ulimit -f 8; exec "$@"', "-", sys.executable, "-m", "relayfuzz"]
    assert subprocess.run([*command, "report", campaign], check=False).returncode == 3
    assert (campaign / "index.html").read_bytes() == before
    assert not list(campaign.glob(".*"))


def test_a_running_campaign_writes_its_page_at_once_and_at_the_end(campaign):
    page = campaign / "index.html"
    with fresh_page(campaign, KNOWN, pytest.fail) as refresh:
        refresh(False)
        assert ">Running<" in page.read_text()
        save(campaign, [(finding("latest"), 1)])
        refresh(False)
        assert "latest" not in page.read_text()
    assert "latest" in page.read_text()
    assert ">Running<" not in page.read_text()


def test_a_campaign_goes_on_beside_a_page_that_it_did_not_write(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    ended = cli("fuzz", "--programs", 0, "--source", "relay", "--target", "llvm", "--out", tmp_path)
    assert ended.returncode == 0
    assert ended.stdout.count("The page was not written") == 1
    assert (tmp_path / "index.html").read_text() == "mine"
