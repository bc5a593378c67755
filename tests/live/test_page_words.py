"""The panel, completion, charts and teaching in a real Chromium, on a database with no examples."""

import pytest

from askaloud.web.guard import Access

expect = pytest.importorskip("playwright.sync_api").expect
TOKEN = "a-token-for-these-tests"
FIRST_CELLS = "tbody td:first-child"
CHART = "Chart.getChart(document.querySelector('canvas'))"


def test_the_panel_completion_and_near_matches_lead_to_a_question(page, serve, orchard):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(str(serve(asker=orchard).base_url))
    panel, box = page.get_by_role("dialog", name="What you can ask"), page.get_by_label("Your question")
    page.ask("what can I ask")
    expect(panel).to_contain_text("credit limit 300 to 7000")
    expect(panel).not_to_contain_text("password")
    for is_folded in (True, False):
        panel.get_by_text("Customers", exact=True).click()
        expect(panel.get_by_role("button", name="Hereford")).to_be_visible(visible=not is_folded)
    panel.get_by_role("button", name="Hereford").click()
    expect(panel).to_be_hidden()
    expect(box).to_have_value("Hereford ")
    expect(box).to_be_focused()

    box.fill("list the customers in lu")
    expect(page.get_by_role("option")).to_have_text(["Ludlow city"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(box).to_have_value("list the customers in Ludlow ")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(3)
    expect(page.locator("#trail .mark.value")).to_have_text("Ludlow (taken for customer's city)")

    page.get_by_role("button", name="Start over").click()
    page.ask("list the customers in Ledberry")
    expect(page.locator(".mark.refused")).to_contain_text("Ledberry")
    page.get_by_role("button", name="Ledbury city").click()
    expect(page.locator(FIRST_CELLS)).to_have_text(["O'Hara Grocers"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_charts_are_drawn_saved_and_opened(page, serve, orchard):
    page.goto(str(serve(asker=orchard).base_url))
    page.ask("what is the total amount of sales")
    expect(page.locator("#figures dd")).to_have_text("5,960.75")

    page.get_by_role("button", name="Start over").click()
    page.ask("how many sales are there for each fruit")
    expect(page.locator("canvas")).to_be_visible()
    assert page.evaluate(f"{CHART}.data.datasets[0].data") == [5, 2, 2]
    light = page.evaluate(f"{CHART}.data.datasets[0].backgroundColor")
    page.emulate_media(color_scheme="dark")
    page.wait_for_function(f"(light) => {CHART}.data.datasets[0].backgroundColor !== light", arg=light)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save chart").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    page.locator("canvas").click(
        position=page.evaluate(f"{CHART}.getDatasetMeta(0).data[0].getCenterPoint()")
    )
    expect(page.locator("#chips")).to_contain_text("apple")
    expect(page.locator("tbody tr")).to_have_count(5)
    expect(page.locator("canvas")).to_be_hidden()

    page.get_by_role("button", name="Undo").click()
    page.get_by_role("row", name="plum 2").press("Enter")
    page.get_by_role("button", name="Show its rows").press("Enter")
    expect(page.locator("#chips")).to_contain_text("plum")


def test_a_refused_word_is_taught_and_untaught(page, serve, pupil):
    path = pupil.domain.folder / "domain.toml"
    before = path.read_bytes()
    page.goto(f"{serve(Access(token=TOKEN), asker=pupil).base_url}/#token={TOKEN}")
    page.ask("list the customers in Ludlow")
    page.ask("how many Salopian customers are there")
    page.get_by_role("button", name="Teach “Salopian”").click()
    page.get_by_role("radio", name="the present filter").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#figures dd")).to_have_text("3")
    assert '"salopian" = "customer.city = \'Ludlow\'"' in path.read_text()

    page.locator("#lesson").get_by_role("button", name="Undo teaching").click()
    expect(page.locator("#lesson")).to_be_empty()
    assert path.read_bytes() == before
    page.ask("how many Salopian customers are there")
    page.get_by_role("button", name="Teach “Salopian”").click()
    page.get_by_label("it means").fill("heref")
    page.get_by_role("radio", name="Hereford").check()
    page.keyboard.press("Enter")
    expect(page.locator("#figures dd")).to_have_text("1")
    expect(page.locator("#taught")).to_contain_text("Hereford")
