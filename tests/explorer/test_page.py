"""The explorer, in Chromium."""

import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from mdaflow.candidates.lists import Lists
from mdaflow.candidates.track_record import precisions
from mdaflow.candidates.wording import as_table
from mdaflow.explorer.html import explorer_html
from mdaflow.explorer.payload import payload
from mdaflow.storage.tables import SYNTHETIC, read_table
from toy_catalogue import FORMULA, MARKUP, SCRIPT, toy_catalogue, with_facts

pytestmark = pytest.mark.system

CATALOGUE = with_facts(toy_catalogue())
BREAST = "#disease=Breast+Neoplasms"
NAMES = {
    "disease": {
        "Breast Neoplasms": ["breast cancer", "D001943", "DOID:1612"],
        "Disease 004": ["Stomach Neoplasms"],
        "Disease 005": ["gastric ulcer", "bone tumor"],
    },
    "mirna": {"hsa-mir-110-1": ["hsa-miR-110-5p", "MIMAT0000010"]},
}
RECORD = precisions(
    {"score": CATALOGUE.scores, "lift": -CATALOGUE.scores, "popularity": CATALOGUE.scores**2},
    CATALOGUE.known,
    CATALOGUE.novel,
    CATALOGUE.scores > 2.5,
).assign(known_until="2018", checked_until=2023)
LEADERBOARD = pd.DataFrame(
    [
        ["toy", protocol, "train-only", method, "auc", value, 0.5, 0.99, 1, np.nan, "5 folds"]
        for protocol, method, value in [("cv5", SCRIPT, 0.912), ("time-split", "ranker", 0.834)]
    ],
    columns=[
        "dataset",
        "protocol",
        "similarities",
        "method",
        "metric",
        "value",
        "low",
        "high",
        "rank",
        "vs_popularity",
        "design",
    ],
)
REPRODUCTION = pd.DataFrame(
    {"paper": ["mdscmf"], "place": "Fig. 1", "claim": "AUC", "quoted": 0.5, "verdict": "not run"}
    | dict.fromkeys(
        ["disease", "all_labels", "train_only", "printed", "popularity", "low", "high", "note"],
        np.nan,
    )
)


def write_page(path, record=RECORD, leaderboard=LEADERBOARD):
    tables = {"track_record": record, "leaderboard": leaderboard, "reproduction": REPRODUCTION}
    path.write_text(explorer_html(payload(CATALOGUE, 12, NAMES, **tables)), encoding="utf-8")
    return path.as_uri()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("explorer") / "explorer.html")


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails its test on a script error, or on a request for anything but the file itself."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


def listed(kind="disease", position=0, order="score"):
    rows = Lists(CATALOGUE, kind).rows(12, order)
    name = (CATALOGUE.diseases if kind == "disease" else CATALOGUE.mirnas)[position]
    return as_table(rows[rows[kind] == name].reset_index(drop=True), CATALOGUE)


def shown(page):
    return expect(page.locator("#candidates .name"))


def test_keyboard_alone_finds_a_list_and_reorders_it(page, url):
    page.goto(url)
    page.keyboard.type("cancer, Breast\n")
    shown(page).to_have_text(listed()["mirna"].tolist())
    expect(page.locator("#candidates > li").first).to_contain_text("Outside evidence: Atlas (up)")
    for _ in range(6):
        page.keyboard.press("Tab")
    expect(page.locator("#order-lift")).to_be_focused()
    page.keyboard.press("Enter")
    shown(page).to_have_text(listed(order="lift")["mirna"].tolist())
    expect(page.locator("#order-lift")).to_be_focused()
    page.keyboard.type("/mir 101")
    page.keyboard.press("ArrowDown")
    second = page.get_by_role("option").nth(1).evaluate("option => option.firstChild.data")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(second)


def test_any_name_finds_its_entry_and_a_slip_only_suggests(page, url):
    page.goto(url)
    typed = dict.fromkeys(["d001943", "doid:1612", "cancers of the breast"], "Breast Neoplasms")
    typed["gastric tumours"] = "Disease 004"
    typed |= dict.fromkeys(["miR-110-5p", "MIMAT0000010", "MIR110-1"], "hsa-mir-110-1")
    for text, name in typed.items():
        page.fill("#search", text)
        expect(page.get_by_role("option").first).to_contain_text(name)
    page.fill("#search", "braest cancer")
    expect(page.locator("#matches")).to_contain_text("Did you mean:Breast Neoplasms")
    page.keyboard.press("Enter")
    assert page.url == url


def test_the_address_restores_a_view(page, url):
    page.goto(f"{url}#mirna=hsa-mir-100-1")
    page.click("#order-lift")
    shared = page.url
    page.go_back()
    shown(page).to_have_text(listed("mirna")["disease"].tolist())
    page.goto("about:blank")
    page.goto(shared)
    shown(page).to_have_text(listed("mirna", order="lift")["disease"].tolist())
    page.goto(f"{url}#disease=%E0%A4%A&order=no&tab=no")
    expect(page.locator("h1")).to_have_text("Not found")


def test_known_pairs_link_to_pubmed_and_recorded_ones_stand_apart(page, url):
    page.goto(url + BREAST + "&tab=known")
    expect(page.locator("#known > li")).to_have_count(int(CATALOGUE.known[:, 0].sum()))
    links = page.locator("#known a[target]").evaluate_all("links => links.map(a => a.href)")
    pmids = CATALOGUE.evidence.query("disease == 0")["pmid"]
    assert set(links) == {f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" for pmid in pmids}
    page.click("#tab-recorded")
    expect(page.locator("#recorded")).to_contain_text("as its twin")


@pytest.mark.parametrize(("position", "name"), [(1, FORMULA), (2, SCRIPT), (3, MARKUP)])
def test_names_stay_text_and_the_export_is_the_librarys_table(page, url, position, name):
    page.goto(url)
    page.fill("#search", name)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)
    with page.expect_download() as download:
        page.click("#export")
    path = download.value.path()
    assert "\n=" not in path.read_text()
    assert path.read_text().splitlines()[0].endswith("\tsynthetic")
    expected = listed(position=position)
    pd.testing.assert_frame_equal(
        read_table(path).fillna(""), expected, check_dtype=False, rtol=1e-3
    )
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_the_track_record_and_the_tables_are_shown(page, url):
    page.goto(url + BREAST)
    row = RECORD.query("known_mirnas == '5 to 19' and ordering == 'score'").iloc[0]
    expect(page.locator(".note")).to_contain_text(f"5 to 19 known miRNAs, {row['value']:.1%} of")
    expect(page.locator("main")).to_contain_text("It knows made-up pairs")
    expect(page.locator("#order-lift")).to_contain_text("finds fewer")
    page.click(".note a")
    expect(page.locator("#track-record")).to_contain_text(f"{row['value']:.1%}")
    expect(page.locator("#leaderboard")).to_contain_text("0.834")
    page.click("#run-toy\\/cv5")
    expect(page.locator("#leaderboard")).to_contain_text(SCRIPT)
    expect(page.locator("#reproduction")).to_contain_text("not run")
    expect(page.locator(".synthetic")).to_have_text(SYNTHETIC)


def test_missing_measurements_are_said_to_be_missing(page, tmp_path):
    url = write_page(tmp_path / "bare.html", RECORD[:0], LEADERBOARD[:0])
    page.goto(url + BREAST)
    expect(page.locator(".note")).to_contain_text("No track record")
    page.click(".note a")
    expect(page.locator("main")).to_contain_text("Not measured")
    expect(page.locator("main")).to_contain_text("This run measured none")


@pytest.mark.parametrize("view", ["", BREAST, "#mirna=hsa-mir-100-1&tab=known", "#page=accuracy"])
def test_a_phone_needs_no_sideways_scrolling(page, url, view):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(url + view)
    expect(page.locator("h1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
