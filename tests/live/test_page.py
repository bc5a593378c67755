"""The page in a real Chromium, whose microphone is a WAV file."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from askaloud import Asker
from askaloud.web.guard import Access

expect = pytest.importorskip("playwright.sync_api").expect

NUMBERS = "tbody td:nth-child(2)"
ROUTE = "flights from seattle to denver"
DEPARTURES = "tbody td:nth-child(5)"


def heading(page, name):
    return page.locator("thead").get_by_role("button", name=name)


def test_a_spoken_question_and_a_follow_up(page, serve, microphone, speak, wav, departures):
    token = "a-token-for-these-tests"
    page.context.grant_permissions(["microphone"])
    address = serve(Access(token=token)).base_url
    page.goto(str(address))
    expect(page.get_by_role("alert")).to_contain_text("needs its token")
    page.goto(f"{address}/#token=not-{token}")
    expect(page.get_by_role("alert")).to_contain_text("not this server's")
    page.goto(f"{address}/#token={token}")
    expect(page.locator("#domain")).to_have_text("flights")
    assert token not in page.url

    shutil.copy(wav(bytes(16_000) + speak("show flights from seattle to denver")), microphone)
    page.get_by_role("button", name="Speak").click()
    expect(page.locator("#words")).to_contain_text("flights")
    expect(page.locator(DEPARTURES)).to_have_text(departures("SEA", "DEN"))
    expect(page.get_by_role("button", name="Speak")).to_have_attribute("aria-pressed", "false")

    shutil.copy(wav(bytes(16_000) + speak("only the morning ones")), microphone)
    page.get_by_label("Your question").focus()
    page.keyboard.press("Alt+M")
    expect(page.locator(DEPARTURES)).to_have_text(departures("SEA", "DEN", latest=1200))
    expect(page.locator("#chips .inherited").filter(has_text="seattle")).to_be_visible()
    expect(page.get_by_role("button", name="Speak")).to_have_attribute("aria-pressed", "false")
    expect(page.get_by_label("Your question")).to_be_focused()

    page.get_by_text("How this was understood").click()
    expect(page.locator("#explanation dt")).to_contain_text(["Hypotheses", "Tags", "Decisions", "SQL"])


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
        heading(page, "departure").press("Enter")
        expect(page.get_by_role("columnheader", name="departure")).to_have_attribute("aria-sort", order)
    expect(page.locator(DEPARTURES)).to_have_text(latest_first)

    page.locator("tbody tr").first.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("tr[aria-current=true]")).to_contain_text(latest_first[1])
    page.ask("tell me about that one")
    expect(page.locator("tbody tr")).to_contain_text([latest_first[1]])
    expect(page.locator("tbody tr")).to_have_count(1)

    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator("tbody tr")).to_have_count(len(latest_first))
    page.get_by_role("button", name="Start over").press("Enter")
    expect(page.get_by_label("Your question")).to_be_focused()
    expect(page.locator("#answer")).to_be_hidden()


def test_large_results_markup_and_refusals(page, serve):
    page.goto(str(serve().base_url))
    page.ask("flights on monday")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#row-count")).to_contain_text("Rows 101–200 of")
    expect(page.locator("tbody tr")).to_have_count(100)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert len(download.value.path().read_text().splitlines()) > 1000

    page.ask("flights from miami to seattle")
    expect(page.locator("#summary")).to_contain_text("miami", ignore_case=True)
    page.ask("flights from miami to reykjavik")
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
    page.ask("flights from seattle to denver")
    expect(page.locator("#summary")).to_be_visible()
    assert page.evaluate("said") == [["local", page.locator("#summary").inner_text()]]


def test_a_file_is_served_with_suggestions_and_a_doubt_is_settled_by_a_key(page, serve, tmp_path):
    (tmp_path / "kites.csv").write_text("name,colour,price\nSwift,red,12\nOwl,blue,30\nWasp,red,18\n")
    with Asker(db=tmp_path / "kites.csv") as asker:
        page.goto(str(serve(asker=asker).base_url))
        expect(page.locator("#examples li button").first).to_contain_text("kites")
        page.ask("list the red kites that are tangled")
        expect(page.locator("#notice")).to_contain_text("tangled")
        expect(page.locator("#options button").first).to_contain_text("red")
        page.keyboard.press("Alt+1")
        expect(page.locator("tbody tr")).to_contain_text(["Swift", "Wasp"])
        expect(page.locator("#options")).to_be_hidden()


def numbers(page):
    return page.locator(NUMBERS).all_inner_texts()


def test_a_row_is_counted_as_it_is_shown(page, serve):
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(str(serve().base_url))
    page.ask(ROUTE)
    expect(page.locator("tbody tr").last).to_contain_text("+1 day")
    heading(page, "number").click()
    expect(page.get_by_role("columnheader", name="number")).to_have_attribute("aria-sort", "ascending")
    last = numbers(page)[-1]
    assert page.locator(".scroller").evaluate("box => (box.scrollLeft = 200, box.scrollLeft)") > 0
    page.ask("the last one")
    assert numbers(page) == [last]
    assert page.locator(".scroller").evaluate("box => box.scrollLeft") == 0

    page.get_by_role("button", name="Start over").click()
    page.ask("flights from seattle on monday")
    following = page.get_by_role("button", name="Next")
    while following.get_attribute("aria-disabled") == "false":
        counted = page.locator("#row-count").inner_text()
        following.press("Enter")
        expect(page.locator("#row-count")).not_to_have_text(counted)
    expect(following).to_be_focused()
    second = page.locator("tbody tr").nth(1).locator("td").all_inner_texts()
    page.ask("the second one")
    assert page.locator("tbody td").all_inner_texts()[: len(second)] == second


def test_a_lost_reply_leaves_page_and_server_agreed(page, serve):
    client = serve()
    page.set_viewport_size({"width": 360, "height": 500})
    page.goto(str(client.base_url))
    page.ask(ROUTE)
    everything = numbers(page)

    # The server takes the turn, and the page is none the wiser until it acts.
    key = page.evaluate("sessionStorage.conversation")
    delta = client.post(f"/api/ask?conversation={key}", json={"text": "only delta"}).json()["table"]["total"]
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    page.get_by_role("button", name="Export CSV").click()
    expect(page.get_by_role("alert")).to_contain_text("missed an answer")
    assert len(numbers(page)) == delta < len(everything) and not downloads
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert len(download.value.path().read_text().splitlines()) == delta + 1

    page.route("**/undo?*", lambda route: (route.fetch(), route.abort()))
    page.route("**/api/domain", lambda route: route.abort())
    page.get_by_role("button", name="Undo").click()
    page.mouse.wheel(0, 2000)
    expect(page.get_by_text("can't be reached")).to_be_in_viewport()
    page.unroute("**/api/domain")
    expect(page.get_by_text("can't be reached")).to_be_hidden()
    expect(page.locator(NUMBERS)).to_have_text(everything)


def test_a_restart_loses_no_question_and_bends_no_follow_up(page, serve, departures):
    client = serve()

    def restart():
        client.delete(f"/api/conversations/{page.evaluate('sessionStorage.conversation')}")

    page.goto(str(client.base_url))
    page.ask(ROUTE)
    restart()
    page.ask("only the morning ones")
    expect(page.locator(DEPARTURES)).to_have_text(departures("SEA", "DEN", latest=1200))

    for turn, is_whole in (("flights from denver to miami", True), ("the second one", False)):
        heading(page, "number").click()  # an order that asking again would not bring back
        expect(page.get_by_role("columnheader", name="number")).to_have_attribute("aria-sort", "ascending")
        restart()
        page.ask(turn)
        if is_whole:
            expect(page.locator(DEPARTURES)).to_have_text(departures("DEN", "MIA"))
    expect(page.get_by_role("alert")).to_contain_text("restarted")
    expect(page.locator("#answer")).to_be_hidden()


def test_a_reload_and_undo_keep_the_trail_true(page, serve, departures):
    page.goto(str(serve().base_url))
    page.ask(ROUTE)
    page.ask("flights from denver to miami")
    heading(page, "departure").dblclick()
    latest_first = departures("DEN", "MIA")[::-1]
    expect(page.locator(DEPARTURES)).to_have_text(latest_first)
    page.reload()
    expect(page.locator(DEPARTURES)).to_have_text(latest_first)
    expect(page.get_by_role("columnheader", name="departure")).to_have_attribute("aria-sort", "descending")

    page.get_by_role("button", name="Undo").click()
    expect(page.locator(DEPARTURES)).to_have_text(departures("SEA", "DEN"))
    expect(page.locator("#trail .mark.value")).to_have_text(
        ["seattle (taken for origin)", "denver (taken for destination)"]
    )
    expect(page.locator("#trail li")).to_have_count(1)


def test_a_draft_covers_the_rows_until_it_is_taken_back(page, serve, microphone, wav, speak, departures):
    page.context.grant_permissions(["microphone"])
    page.add_init_script("""
        // Silence is not to end the turn, so that the draft stays for as long as the test needs it.
        window.WebSocket = class extends WebSocket {
            constructor(address, protocols) { super(`${address}&auto=0`, protocols); }
        };
    """)
    page.goto(str(serve().base_url))
    page.get_by_label("Your question").fill("flights from miami to atlanta")
    page.keyboard.press("Enter")
    shutil.copy(wav(bytes(16_000) + speak("show flights from seattle to denver", 20)), microphone)
    page.get_by_role("button", name="Speak").click()
    expect(page.locator(DEPARTURES)).to_have_text(departures("SEA", "DEN"))
    expect(page.locator("#answer")).to_have_attribute("inert", "")
    page.keyboard.press("Escape")
    expect(page.locator(DEPARTURES)).to_have_text(departures("MIA", "ATL"))
    expect(page.locator("#answer[inert]")).to_have_count(0)


def test_turning_off_keep_listening_closes_the_microphone(page, serve, microphone, wav, speak):
    shutil.copy(wav(bytes(32_000)), microphone)
    page.context.grant_permissions(["microphone"])
    page.add_init_script("""
        const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
        navigator.mediaDevices.getUserMedia = async (wanted) => (window.opened = await open(wanted));
    """)
    page.goto(str(serve().base_url))
    page.get_by_role("switch", name="Keep listening").check()
    page.get_by_role("button", name="Speak").click()
    expect(page.get_by_role("button", name="Speak")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("switch", name="Keep listening").uncheck()
    expect(page.get_by_role("button", name="Speak")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("opened.getTracks()[0].readyState") == "ended"


def pick(page, place):
    row = page.locator("tbody tr").nth(place)
    row.click()
    expect(row).to_have_attribute("aria-current", "true")
    return row.locator("td").all_inner_texts()


def test_a_picked_row_is_priced_and_the_pick_is_lifted_again(page, serve, departures, database):
    page.goto(str(serve().base_url))
    page.ask(ROUTE)
    airline, number, *_ = pick(page, 2)
    query = """SELECT count(*) FROM flight JOIN flight_fare USING (flight_id)
        WHERE (airline_code, flight_number, from_airport, to_airport) = (?, ?, 'SEA', 'DEN')"""
    with closing(sqlite3.connect(database)) as connection:
        (fares,) = connection.execute(query, (airline, int(number))).fetchone()
    for turn in ("how much is that one?", "how much is that flight?"):
        page.ask(turn)
        expect(page.locator("#summary")).to_contain_text("fare")
        expect(page.locator("tbody tr")).to_have_count(fares)
        page.ask("undo")
        pick(page, 2)

    page.ask("tell me about that one")
    lifting = {"and the trip back": ("DEN", "SEA"), "to miami": ("SEA", "MIA"), "all of them": ("SEA", "DEN")}
    for turn, route in lifting.items():
        assert numbers(page) == [number]
        page.ask(turn)
        expect(page.locator(DEPARTURES)).to_have_text(departures(*route))
        page.ask("undo")


def test_them_means_the_rows_on_show_and_the_headline_counts_those(page, serve):
    page.goto(str(serve().base_url))
    page.ask("flights from boston to denver")
    everything = page.locator(DEPARTURES).all_inner_texts()
    page.ask("cheapest")
    first = min(page.locator(DEPARTURES).all_inner_texts())
    assert first != min(everything)
    page.ask("which of them leaves first")
    expect(page.locator(DEPARTURES)).to_have_text([first])

    page.get_by_role("button", name="Start over").click()
    page.ask("ground transportation in chicago")
    expect(page.locator("#summary")).to_contain_text(f"There are {page.locator('tbody tr').count()} ")
