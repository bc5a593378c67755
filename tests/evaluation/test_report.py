import shutil

import pytest

from askaloud.core.domain import SHIPPED

playwright = pytest.importorskip("playwright.sync_api")
MARKUP = '</script><img src=x onerror="document.title=1">'


def test_the_report_in_a_browser(bundled, manifest, figures, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    cases = [
        bundled[0],
        bundled[4] | {"id": "swapped", "audio": bundled[0]["audio"], "speaker": MARKUP},
        {"id": MARKUP, "text": MARKUP, "audio": "missing.wav", "sql": f"SELECT '{MARKUP}'"},
    ]
    report, noise = tmp_path / "report.html", SHIPPED / "flights/corpus/babble.ogg"
    found = figures("compare", manifest(cases), "--noise", noise, "--snr=-5,30", "--report", report)
    errors = {
        name: each["words"]["word_error"] for name, each in found["conditions"].items() if each["words"]
    }
    assert errors["SLS -5 dB"] > errors["SLS 30 dB"]
    assert found["contrasts"]["SLS"]["malign"] == 1

    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        requests, faults = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.goto(report.as_uri())
        assert page.locator("figure svg").count() == 8
        assert page.locator("img").count() == 0
        assert page.locator(".question").first.inner_text() == MARKUP

        page.select_option("[name=kind]", "all failures")
        kinds = set(page.locator(".card:visible .badge").all_inner_texts())
        assert {"wrong", "error"} <= kinds and "misheard" not in kinds
        page.select_option("[name=condition]", "SLS")
        page.select_option("[name=stage]", "recognizer")
        card = page.locator(".card:visible")
        assert card.count() == 1
        assert "swapped" in card.inner_text()
        assert "atlanta" in " ".join(card.locator("del").all_inner_texts())
        assert "MIAMI" in " ".join(card.locator(".extra").all_inner_texts())
        assert card.locator("audio").evaluate("audio => audio.play().then(() => audio.duration)") > 1
        page.fill("[name=words]", "no such words")
        assert card.count() == 0
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
    assert faults == []
