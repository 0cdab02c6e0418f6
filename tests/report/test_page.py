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
from relayfuzz.store.identity import Identity, Location
from relayfuzz.store.known import Known, KnownBug
from relayfuzz.store.reading import read_campaign
from relayfuzz.store.records import Finding
from relayfuzz.store.writing import open_store
from relayfuzz.triage.evidence import graph_of
from relayfuzz.worker.protocol import Build

LINK = "https://github.com/apache/tvm/issues/5115"
MARKUP = """</code></pre></title></script>"'><img src=x onerror="document.title=1">{{ 7*7 }}&lt;"""
SCRIPT = '\nimport tvm\n\nassert 1 < 2 & 3, "é"\n'


PROMOTION = "PyTorch's promotion rules"
PLACE = Location("topi/math.py", "true_quotient", 41, "the error is raised there")


def identity(name, location=None):
    return Identity("relay", (name,), location=location)


KNOWN = Known([KnownBug(name, identity(name)) for name in ("old", "unreported")])


@pytest.fixture(autouse=True)
def no_shipped_bugs(monkeypatch):
    monkeypatch.setattr("relayfuzz.store.known.shipped_bugs", list)


def engine(executor, status, note=""):
    where = {"executor": executor, "target": "llvm", "opt_level": 3, "simulated": False}
    return {**where, "status": status, "note": note}


def node(name, op, *args):
    return {"name": name, "op": op, "args": list(args), "attrs": [], "type": "int32[2]"}


def finding(name, op="add", **changes):
    plain = Finding(
        id=name,
        key=name,
        identity=identity(name),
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
            store.count({"drawable:add": 0, "drawable:erf": 0, "drawable:torch.div": 0})
            for found, hits in hits_of:
                store.count({"seconds": 100})
                files = {"repro.py": script.encode(), "report.md": b"# Report"}
                store.put(found, files, found.id)
                for _ in range(hits):
                    store.hit(found.id)


@pytest.fixture
def campaign(tmp_path):
    crash = finding("crash", "sum", kind="crash", source="torch", differences=[], error="Boom")
    undefined = finding("undefined", kind="undefined")
    old = finding("old", link=LINK)
    save(tmp_path, [(undefined, 1), (old, 10), (crash, 9), (finding("wrong"), 2)])
    return tmp_path


@pytest.fixture
def mixed(tmp_path):
    """A campaign with new, known, rechecked and fixed findings, and one that is no bug."""
    quotient = finding(
        "quotient",
        "torch.div",
        kind="crash",
        differences=[],
        error="tvm.error.InternalError: Check failed: (a[0] == b)",
        upstream="reproduces",
        identity=identity("quotient", PLACE),
        labels=[PROMOTION],
        fails_when=["`rounding_mode` is given", "the dtype is int32"],
        passes=["without `rounding_mode`"],
        also_fails=["with int64"],
    )
    findings = [
        quotient,
        finding("pool", "avg_pool2d", title="avg_pool2d with divisor_override", upstream="fixed"),
        finding("old", upstream="reproduces", link=LINK, labels=["infinity is lost"]),
        finding("unreported", upstream="reproduces", guilty_pass="FoldScaleAxis"),
        finding("relay-only", upstream="not-expressible", labels=[PROMOTION]),
        finding("mended", upstream="reproduces", fixed=True),
        finding("undefined", kind="undefined"),
    ]
    save(tmp_path, [(found, 1) for found in findings])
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
    with browser.new_context(offline=True, viewport={"width": 1280, "height": 800}) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))

        def open_page(folder, fragment="", known=KNOWN):
            page.goto(write_page(folder, read_campaign(folder), known).as_uri() + fragment)
            return page

        yield open_page
    assert not errors
    assert all("/index.html" in url for url in requests)


def listed(page):
    return page.locator(".finding:visible").evaluate_all("rows => rows.map(row => row.id)")


def opened_ids(page):
    return page.locator(".finding[open]:visible").evaluate_all("rows => rows.map(row => row.id)")


def wait_for_address(page, name):
    page.wait_for_url(re.compile(f"#{name}$"), timeout=5000)


def is_on_screen(locator):
    box, size = locator.bounding_box(), locator.page.viewport_size
    return box["y"] > -1 and box["y"] + box["height"] <= size["height"]


def pasted(page):
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").last.press("ControlOrMeta+v")
    return page.locator("textarea").last.input_value()


def test_new_findings_come_first_and_known_ones_link_upstream(visit, campaign):
    page = visit(campaign)
    assert listed(page) == ["wrong", "crash", "old", "undefined"]
    assert page.get_by_role("link", name="apache/tvm#5115").get_attribute("href") == LINK


def test_the_first_screen_has_figures_that_filter_the_list(visit, mixed):
    page = visit(mixed)
    everything = listed(page)
    for figure, names in {
        "5 bugs": {"quotient", "pool", "relay-only", "old", "unreported"},
        "3 new": {"quotient", "pool", "relay-only"},
        "2 known": {"old", "unreported"},
        "2 can be filed upstream": {"quotient", "unreported"},
        "1 fixed": {"mended"},
        "1 undefined behaviour": {"undefined"},
    }.items():
        page.get_by_label("Search").fill("pool")
        button = page.get_by_role("button", name=figure)
        button.click()
        assert set(listed(page)) == names
        assert page.locator("[aria-pressed=true]").all_text_contents() == [figure]
        assert is_on_screen(button)
        assert is_on_screen(page.locator(".finding:visible").first)
    button.click()
    assert listed(page) == everything
    assert page.evaluate("scrollY") == 0


def test_each_row_shows_its_status_and_its_recheck(visit, mixed):
    page = visit(mixed)
    cells = (page.locator(f"summary {part}").all_inner_texts() for part in (".status", ".recheck"))
    assert list(zip(listed(page), *cells, strict=True)) == [
        ("pool", "new", "fixed there"),
        ("relay-only", "new", "not expressible"),
        ("quotient", "new", "reproduces"),
        ("old", "known", "reproduces"),
        ("unreported", "known", "reproduces"),
        ("mended", "fixed", "reproduces"),
        ("undefined", "no bug", "not tried"),
    ]


def test_a_bug_with_a_shipped_report_cannot_be_filed(visit, mixed, monkeypatch):
    reported = KnownBug("unreported", identity("unreported"), LINK)
    monkeypatch.setattr("relayfuzz.store.known.shipped_bugs", lambda: [reported])
    page = visit(mixed)
    page.get_by_role("button", name="1 can be filed upstream").click()
    assert listed(page) == ["quotient"]


@pytest.mark.parametrize(
    ("is_baseline", "baseline", "reason"),
    [
        (False, "", "is in the list of bugs that ships with relayfuzz"),
        (True, "", "was found by a campaign given with --known"),
        (False, "second", "fails on the --baseline build too"),
    ],
)
def test_known_is_explained_to_fit_the_case(visit, tmp_path, is_baseline, baseline, reason):
    save(tmp_path, [(finding("old", baseline=baseline), 1)])
    page = visit(tmp_path, "#old", Known(KNOWN.bugs, is_baseline))
    assert f"Known means that the bug {reason};" in page.locator(".legend").inner_text()
    assert page.locator(".standing").inner_text() == f"Known: it {reason}."


def test_a_shipped_bug_that_the_second_build_lacks_is_new(visit, tmp_path):
    save(tmp_path, [(finding("old", baseline="second", is_regression=True), 1)])
    page = visit(tmp_path, "#old")
    assert page.get_by_role("button", name="1 new").is_visible()
    assert page.locator(".standing").inner_text() == "New: it passes on the --baseline build."


def test_a_reload_shows_the_finding_that_was_opened_last(visit, mixed):
    page = visit(mixed)
    page.locator(".timeline circle.crash").click()
    page.locator("#quotient[open]").wait_for()
    page.locator("#mended > summary").click()
    wait_for_address(page, "mended")
    page.reload()
    assert opened_ids(page) == ["mended"]
    assert is_on_screen(page.locator("#mended > summary"))
    page.locator("#mended > summary").click()
    wait_for_address(page, "build-first")
    page.reload()
    assert opened_ids(page) == []


def test_the_chart_shows_the_addressed_finding_again_after_a_filter_hid_it(visit, mixed):
    page = visit(mixed, "#quotient")
    page.get_by_label("Search").fill("pool")
    page.locator(".timeline circle.crash").click()
    assert opened_ids(page) == ["quotient"]


@pytest.mark.parametrize("fragment", ["#gone", "#100%"])
def test_an_address_that_names_nothing_shows_the_list(visit, mixed, fragment):
    assert len(listed(visit(mixed, fragment))) == 7


def test_a_carried_finding_opens_on_the_latest_build_that_lists_it(visit, campaign):
    save(campaign, [(finding("crash", kind="crash", fixed=True), 0)], build="second")
    save(campaign, [(finding("later"), 1)], build="third")
    page = visit(campaign, "#crash")
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    assert len(ids) == len(set(ids))
    assert page.locator("#build-second .finding[open]:visible .status").inner_text() == "fixed"
    page.get_by_role("link", name="TVM first").click()
    page.locator("#build-first .timeline circle.crash").click()
    wait_for_address(page, "crash@first")
    page.reload()
    assert page.locator("#build-first .finding[open]:visible .status").inner_text() == "new"


def test_operators_never_reached_have_a_heading_and_are_in_no_finding(visit, mixed):
    page = visit(mixed)
    page.get_by_role("heading", name="1 never reached").click()
    assert page.locator(".unreached li:visible").all_inner_texts() == ["erf"]
    assert "torch.div only in findings" in page.locator(".reached li").all_text_contents()


def test_search_prefers_whole_words_and_covers_all_that_names_a_bug(visit, mixed):
    page = visit(mixed)
    for words, names in {
        "InternalError": {"quotient"},
        "div": {"quotient"},
        "torch.div": {"quotient"},
        "di": {"quotient", "pool"},
        "divi": {"pool"},
        "override": {"pool"},
        "(a[0]": {"quotient"},
        "topi/math.py true_quotient": {"quotient"},
        "foldscaleaxis": {"unreported"},
        "promotion": {"quotient", "relay-only"},
        "promotion div": {"quotient"},
        "\\": set(),
    }.items():
        page.get_by_label("Search").fill(words)
        assert set(listed(page)) == names, words


def test_a_finding_shows_its_place_its_conditions_and_its_labels(visit, mixed):
    page = visit(mixed, "#quotient")
    assert page.locator("#quotient .diagnosis dd").all_inner_texts() == [
        "topi/math.py:41, in true_quotient: the error is raised there",
        "rounding_mode is given; the dtype is int32",
        "without rounding_mode",
        "with int64",
        PROMOTION,
    ]
    assert page.locator("#pool .place").text_content() == "unknown"


def test_labels_filter_the_list(visit, mixed):
    page = visit(mixed, "#quotient")
    page.locator("#quotient").get_by_role("button", name=PROMOTION).click()
    assert listed(page) == ["relay-only", "quotient"]
    page.get_by_label("Label", exact=True).select_option(label="infinity is lost")
    assert listed(page) == ["old"]


def test_the_page_fits_a_phone_and_a_figure_brings_the_list_into_view(visit, mixed):
    page = visit(mixed)
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_role("button", name="2 can be filed upstream").click()
    assert is_on_screen(page.locator("#quotient"))
    page.locator("#quotient > summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_finding_is_matched_with_the_known_bugs_once(campaign, monkeypatch):
    save(campaign, [(finding("wrong"), 1)], build="second")
    compared = []
    monkeypatch.setattr(Identity, "explains", lambda *pair: compared.append(pair))
    write_page(campaign, read_campaign(campaign), KNOWN)
    assert len(compared) == len(set(compared)) > 0


def test_findings_sort_and_filter(visit, campaign):
    page = visit(campaign)
    page.get_by_role("button", name="Hits").click()
    assert listed(page) == ["old", "crash", "wrong", "undefined"]
    page.get_by_role("button", name="Hits").click()
    assert listed(page) == ["undefined", "wrong", "crash", "old"]
    page.get_by_label("Search").fill("in ADD")
    assert listed(page) == ["undefined", "wrong", "old"]
    page.get_by_label("Kind").select_option("wrong-result")
    page.get_by_label("Status").select_option("new")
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
    assert page.get_by_text("3 of 5 operators reached").is_visible()
    assert page.locator(".timeline circle").count() == 4
    page.get_by_label("Search").fill("old")
    page.locator(".timeline circle.crash").click()
    page.locator("#crash[open]").get_by_text("Boom").wait_for()


def test_builds_are_kept_apart(visit, campaign):
    save(campaign, [(finding("later"), 1)], build="second")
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
        identity=identity("marked", Location(MARKUP, MARKUP, 1, MARKUP)),
        labels=[MARKUP],
        fails_when=[MARKUP],
        passes=[MARKUP],
        also_fails=[MARKUP],
        link="javascript:document.title=1",
        error=MARKUP,
        engines=[engine("vm", "wrong", MARKUP)],
        differences=[["element", "expected", "vm/llvm/3"], [MARKUP, "4", MARKUP]],
    )
    save(tmp_path, [(marked, 1)], script=MARKUP)
    page = visit(tmp_path, "#marked")
    assert page.locator("img").count() == 0
    for part in (".title", ".error", ".differs", ".engines p", ".file code", ".place", ".label"):
        assert MARKUP in page.locator(part).first.inner_text()
    assert page.locator(".title a").count() == 0
    page.locator(".label").click()
    page.get_by_label("Search").fill(MARKUP)
    assert listed(page) == ["marked"]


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
    before = write_page(campaign, read_campaign(campaign), KNOWN).read_bytes()
    command = ["sh", "-c", 'ulimit -f 8; exec "$@"', "-", sys.executable, "-m", "relayfuzz"]
    assert subprocess.run([*command, "report", campaign], check=False).returncode == 3
    assert (campaign / "index.html").read_bytes() == before
    assert not list(campaign.glob(".*"))


def test_a_running_campaign_writes_its_page_at_once_and_at_the_end(campaign):
    page = campaign / "index.html"
    with fresh_page(campaign, KNOWN, pytest.fail) as refresh:
        refresh(False)
        assert ">Running<" in page.read_text()
        save(campaign, [(finding("newcomer"), 1)])
        refresh(False)
        assert "newcomer" not in page.read_text()
    assert "newcomer" in page.read_text()
    assert ">Running<" not in page.read_text()


def test_a_campaign_goes_on_beside_a_page_that_it_did_not_write(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    ended = cli("fuzz", "--programs", 0, "--source", "relay", "--target", "llvm", "--out", tmp_path)
    assert ended.returncode == 0
    assert ended.stdout.count("The page was not written") == 1
    assert (tmp_path / "index.html").read_text() == "mine"
