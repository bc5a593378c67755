"""The page in a real Chromium, whose microphone is a WAV file."""

import shutil

import pytest

from askaloud import Asker
from askaloud.web.guard import Access

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)

DEPARTURES = "tbody td:nth-child(5)"


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    """Chromium plays this file each time that the page opens the microphone."""
    return tmp_path_factory.mktemp("chromium") / "microphone.wav"


@pytest.fixture(scope="module")
def browser(microphone):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone}%noloop"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=fake)


@pytest.fixture
def page(browser):
    """Fails the test if a script throws, or if anything is fetched from elsewhere."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield page
        assert not faults


def type_question(page, text):
    page.get_by_label("Your question").fill(text)
    page.keyboard.press("Enter")


def test_a_spoken_question_and_a_follow_up(page, serve, microphone, speak, wav, departures):
    token = "a-token-for-these-tests"
    page.context.grant_permissions(["microphone"])
    page.goto(f"{serve(Access(token=token)).base_url}/#token={token}")
    expect(page.locator("#domain")).to_have_text("flights")
    assert token not in page.url

    shutil.copy(wav(bytes(16_000) + speak("show flights from seattle to denver")), microphone)
    page.get_by_role("button", name="Speak").click()
    expect(page.locator("#words")).to_contain_text("flights")
    expect(page.locator(DEPARTURES)).to_have_text(departures("SEA", "DEN"))

    shutil.copy(wav(bytes(16_000) + speak("only the morning ones")), microphone)
    page.keyboard.press("Alt+M")
    expect(page.locator(DEPARTURES)).to_have_text(departures("SEA", "DEN", latest=1200))
    expect(page.locator("#chips .inherited").filter(has_text="seattle")).to_be_visible()
    expect(page.get_by_role("button", name="Speak")).to_have_attribute("aria-pressed", "false")

    page.get_by_text("How this was understood").click()
    expect(page.locator("#explanation dt")).to_contain_text(["Hypotheses", "Tags", "Tree paths", "SQL"])


def test_sorting_picking_chips_and_undo_by_keyboard_on_a_narrow_screen(page, serve, departures):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(str(serve().base_url))
    page.get_by_role("button", name="Flights from Seattle to Denver tomorrow").press("Enter")
    page.get_by_role("button", name="Remove: on").press("Enter")
    expect(page.locator("#trail")).to_contain_text("removed")
    expect(page.locator("#summary")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    latest_first = departures("SEA", "DEN")[::-1]
    for order in ("ascending", "descending"):
        page.get_by_role("button", name="departure").press("Enter")
        expect(page.get_by_role("columnheader", name="departure")).to_have_attribute("aria-sort", order)
    expect(page.locator(DEPARTURES)).to_have_text(latest_first)

    page.locator("tbody tr").first.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("[aria-current=true]")).to_contain_text(latest_first[1])
    type_question(page, "tell me about that one")
    expect(page.locator("tbody tr")).to_contain_text([latest_first[1]])
    expect(page.locator("tbody tr")).to_have_count(1)

    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator("tbody tr")).to_have_count(len(latest_first))
    page.get_by_role("button", name="Start over").press("Enter")
    expect(page.get_by_label("Your question")).to_be_focused()
    expect(page.locator("#answer")).to_be_hidden()


def test_large_results_markup_and_refusals(page, serve):
    page.goto(str(serve().base_url))
    type_question(page, "flights on monday")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#row-count")).to_contain_text("Rows 101–200 of")
    expect(page.locator("tbody tr")).to_have_count(100)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert len(download.value.path().read_text().splitlines()) > 1000

    type_question(page, "flights from miami to seattle")
    expect(page.locator("#summary")).to_contain_text("miami", ignore_case=True)
    type_question(page, "flights from miami to reykjavik")
    expect(page.get_by_role("alert")).to_contain_text("reykjavik", ignore_case=True)
    expect(page.locator("td").first).to_have_text("<img src=x>")

    page.get_by_role("button", name="Speak").click()  # with no permission
    expect(page.get_by_role("alert")).to_contain_text("microphone")


def test_only_a_local_voice_reads_aloud(page, serve):
    page.add_init_script("""
        window.voices = [{ name: "online", lang: "en-US", default: true, localService: false }];
        window.said = [];
        window.SpeechSynthesisUtterance = function (text) { this.text = text; };
        speechSynthesis.getVoices = () => voices;
        speechSynthesis.speak = ({ voice, text }) => said.push([voice.name, text]);
    """)
    page.goto(str(serve().base_url))
    page.get_by_role("switch", name="Read aloud").click()
    expect(page.get_by_role("alert")).to_contain_text("offline")
    page.evaluate("voices.push({ name: 'local', lang: 'en-GB', localService: true })")
    page.get_by_role("switch", name="Read aloud").check()
    type_question(page, "flights from seattle to denver")
    expect(page.locator("#summary")).to_be_visible()
    assert page.evaluate("said") == [["local", page.locator("#summary").inner_text()]]


def test_a_file_is_served_with_suggestions_and_a_doubt_is_settled_by_a_key(page, serve, tmp_path):
    (tmp_path / "kites.csv").write_text("name,colour,price\nSwift,red,12\nOwl,blue,30\nWasp,red,18\n")
    with Asker(db=tmp_path / "kites.csv") as asker:
        page.goto(str(serve(asker=asker).base_url))
        expect(page.locator("#examples button").first).to_contain_text("kites")
        type_question(page, "list the red kites that are tangled")
        expect(page.locator("#notice")).to_contain_text("tangled")
        expect(page.locator("#options button").first).to_contain_text("red")
        page.keyboard.press("Alt+1")
        expect(page.locator("tbody tr")).to_contain_text(["Swift", "Wasp"])
        expect(page.locator("#options")).to_be_hidden()
