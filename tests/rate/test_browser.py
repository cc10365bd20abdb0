"""The page in Chromium, against the real command. SA_IQA_SCREENSHOTS may name a folder for pictures of it."""

import os
import re
import signal
from pathlib import Path

import psutil
import pytest
from helpers import picture, run
from playwright.sync_api import expect
from rating_page import Page, brighter, brightness, rows_of, write_edits, write_photos

from benchmarks import rate
from benchmarks.rate import chromium, rating
from sa_iqa import load_reward

pytestmark = pytest.mark.slow
PATIENCE = 300_000
NARROW = {"width": 360, "height": 640}
expect.set_options(timeout=PATIENCE)


@pytest.fixture(autouse=True)
def this_checkout(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(rate.__file__).parents[1]))


@pytest.fixture
def tab():
    """Its page must raise no error, and ask nothing of anyone but the server."""
    faults = []
    with chromium() as browser:
        context = browser.new_context()
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda r: re.match(r"(blob:)?http://127\.0\.0\.1:", r.url) or faults.append(r.url))
        yield context.new_page()
    assert faults == []


def serving(*arguments):
    return rating(*arguments, "--rater", "ana", folder=Path.cwd())


def names(tab):
    tab.wait_for_selector("#stage img")
    return [image.get_attribute("alt") for image in tab.locator("#stage img").all()]


def press(tab, key):
    """Press a key that leaves the item, and return the names that were shown."""
    shown, item = names(tab), tab.get_attribute("#stage", "data-item")
    tab.keyboard.press(str(key))
    tab.wait_for_selector(f"#stage:not([data-item='{item}']):visible, #finished:visible")
    return shown


def screenshot(tab, name):
    if folder := os.environ.get("SA_IQA_SCREENSHOTS"):
        tab.wait_for_function("() => [...document.images].every((image) => image.complete)")
        tab.screenshot(path=Path(folder, f"{name}.png"))


def test_rating_undoing_and_skipping_by_keyboard_alone(tab):
    with serving(write_photos(4), "--dimension", "lighting", "--no-learn") as server:
        tab.goto(server.url)
        (first,), (second,) = press(tab, 4), press(tab, 2)
        assert [(row["image"], row["lighting"]) for row in rows_of()] == [
            (f"photos/{first}", "4"),
            (f"photos/{second}", "2"),
        ]

        press(tab, "u")
        assert names(tab) == [second] and len(rows_of()) == 1
        tab.reload()
        press(tab, "Backspace")
        assert names(tab) == [first] and rows_of() == []

        for key in "s531":
            press(tab, key)
        expect(tab.locator("#count")).to_have_text("3 of 4, 1 skipped")
        screenshot(tab, "finished")
        tab.keyboard.press("s")
        expect(tab.get_by_alt_text(first)).to_be_visible()


def test_a_kill_loses_nothing_and_the_page_goes_on_after_a_restart(tab):
    with serving(write_photos(5), "--token", "secret", "--no-learn") as server:
        tab.goto(server.url)
        press(tab, 5), press(tab, 4)
    waiting = names(tab)
    tab.keyboard.press("3")
    expect(tab.locator("#alert")).to_contain_text("Not saved")
    screenshot(tab, "stopped")
    assert names(tab) == waiting and len(rows_of()) == 2

    with serving("photos", "--token", "secret", "--no-learn", "--port", server.url.split("/")[2].split(":")[1]):
        expect(tab.locator("#alert")).to_be_hidden()
        assert press(tab, 3) == waiting and [row["quality"] for row in rows_of()] == ["5", "4", "3"]


def test_the_page_waits_for_the_disk_and_a_held_or_doubled_key_rates_nothing_unseen(tab):
    with serving(write_photos(5), "--no-learn") as server:
        held = []
        tab.route("**/answer", lambda route: held.append(route), times=1)
        tab.goto(server.url)
        first = names(tab)
        with tab.expect_request("**/answer"):
            tab.keyboard.down("4")
        tab.keyboard.press("2")
        assert names(tab) == first

        held[0].continue_()
        expect(tab.get_by_alt_text(first[0])).to_be_hidden()
        tab.keyboard.down("4")
        press(tab, 1)

        assert [row["quality"] for row in rows_of()] == ["4", "1"]


def test_the_next_image_is_loaded_before_the_key(tab):
    with serving(write_photos(2), "--no-learn") as server:
        following = tab.request.get(f"{server.url}queue?rater=ana").json()["items"][1]
        with tab.expect_request_finished(lambda request: following["id"] in request.url):
            tab.goto(server.url)
        tab.route("**/image/**", lambda route: route.abort())

        press(tab, 3)

        assert names(tab) == following["names"]


def test_a_second_tab_neither_doubles_nor_replaces_an_answer(tab):
    with serving(write_photos(4), "--no-learn") as server:
        for each in (tab, other := tab.context.new_page()):
            each.goto(server.url)
        assert names(tab) == names(other)

        press(tab, 5), press(other, 1)

        expect(other.locator("#alert")).to_contain_text("another tab")
        assert [row["quality"] for row in rows_of()] == ["5"] and names(tab) == names(other)


def test_several_dimensions_and_raters_in_a_narrow_window(tab):
    tab.set_viewport_size(NARROW)
    with serving(write_photos(6), "--dimension", "lighting", "--dimension", "colour", "--no-learn") as server:
        tab.goto(server.url)
        for rater in ("ana", "Ben U"):
            tab.wait_for_selector("#count:not(:empty)")
            tab.keyboard.type(f"n{rater}\n")
            expect(tab.locator("#count")).to_have_text("0 of 6")
            expect(tab.locator("#stage:not(.waiting)")).to_be_visible()
            for _ in range(6):
                tab.keyboard.press(str(level := brightness(names(tab))))
                screenshot(tab, "dimensions")
                for part in ("#stage img", "#answers", "#tools"):
                    expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)
                press(tab, level if rater == "ana" else 6 - level)

        expect(tab.locator("#agreement tr").last).to_have_text(re.compile(r"in common61\.00-0\.\d\d"))
        assert len(rows_of()) == 12 and all(row["lighting"] == row["image"][7] for row in rows_of())
        assert tab.evaluate("() => document.documentElement.scrollWidth") == NARROW["width"]


def test_zoom_shows_every_pixel_and_the_arrows_move_about(tab):
    picture(0, (3000, 2000)).save("large.jpg")
    with serving("large.jpg", "--no-learn") as server:
        tab.goto(server.url)
        names(tab)
        tab.keyboard.press("z")
        pane = tab.wait_for_selector(".pane[data-size=full]")
        start = pane.evaluate("pane => pane.scrollLeft")
        tab.keyboard.press("ArrowRight")

        assert tab.locator("#stage img").evaluate("image => [image.naturalWidth, image.width]") == [3000, 3000]
        assert pane.evaluate("pane => pane.scrollLeft") > start > 0
        tab.keyboard.press("Escape")
        expect(tab.locator("#stage img")).to_be_in_viewport(ratio=0.99)


def test_names_and_prompts_stay_text_and_a_bad_image_is_named(tab):
    tab.set_viewport_size(NARROW)
    markup = "<img src=x onerror=alert(1) id=injected>"
    picture(0).save(f"{markup}.png")
    Path(f"{markup}.txt").write_text(markup)
    Path(f"bad {markup}.jpg").write_text("no image")
    with serving(".", "--no-learn") as server:
        tab.goto(server.url)
        expect(tab.locator("#prompt")).to_have_text(markup)
        expect(tab.locator("#passed-over")).to_contain_text(f"bad {markup}.jpg is not an image")
        screenshot(tab, "text")
        tab.keyboard.press("s"), tab.wait_for_selector("#finished"), tab.keyboard.press("s")
        expect(tab.locator("#answers")).to_be_in_viewport(ratio=0.99)  # Under it is a note with the long name.
        assert tab.evaluate("() => document.documentElement.scrollWidth") == NARROW["width"]

        press(tab, 3)

        expect(tab.locator("#count")).to_have_text("1 of 1")
        assert tab.locator("#injected").count() == 0


def test_pairs_and_pairs_of_edits(tab):
    with serving(write_photos(6), "--pairs", "--no-learn") as server:
        tab.goto(server.url)
        shown = [press(tab, key) for key in ("ArrowLeft", "ArrowRight", "t")]
        screenshot(tab, "pairs")
    assert [[Path(row[side]).name for side in ("image_a", "image_b")] for row in rows_of()] == shown
    assert [row["winner"] for row in rows_of()] == ["a", "b", "tie"]

    with serving(write_edits(2, 2), "--pairs", "--output", "pairs.csv", "--no-learn") as server:
        tab.goto(server.url)
        expect(tab.locator("figcaption")).to_have_text(["Source", "A", "B"])
        expect(tab.locator("#prompt")).to_have_text("Add a ball")
        shown = press(tab, winner := brighter(names(tab)))
    assert list(rows_of("pairs.csv")[0].values()) == [shown[0], "Add a ball", *shown[1:], "ana", winner]


def test_it_learns_saves_a_model_and_shows_what_that_makes_of_the_rest(tab, quick):
    earlier = Page(write_photos(45))
    wrong = next(item for item in earlier.answer(brightness, 19) if item["names"][0][0] in "15")
    earlier.post(wrong, 6 - (level := brightness(wrong["names"])), before=level)
    (mine := Path("runs/ratings")).mkdir(parents=True)
    with serving("photos", *quick) as server:
        tab.goto(server.url)
        expect(tab.locator("#estimates")).to_contain_text("After 1 more")
        expect(tab.locator("#save")).to_be_disabled()
        for _ in range(11):
            press(tab, brightness(names(tab)))
        expect(tab.locator(".estimate")).to_contain_text("with 30 ratings")
        assert wrong["id"] not in tab.request.get(f"{server.url}status").text()

        tab.keyboard.press("m")
        expect(tab.get_by_text("Of 15 unrated images.", exact=True).first).to_be_visible()
        screenshot(tab, "review")
        best, worst = (
            tab.locator(f".{end} img").evaluate_all("all => all.map(i => i.alt)") for end in ("best", "worst")
        )
        assert best[0][0] > worst[0][0] and not {row["image"][7:] for row in rows_of()} & {*best, *worst}

        tab.keyboard.press("Tab"), tab.keyboard.press("Tab"), tab.keyboard.press("Enter")
        expect(tab.locator("#stage").get_by_alt_text(wrong["names"][0])).to_be_visible()
        tab.keyboard.press(str(level))
        expect(tab.locator("#review")).to_be_visible()
        assert len(rows_of()) == 30 and all(row["quality"] == row["image"][7] for row in rows_of())
        workers = psutil.Process(server.process.pid).children()

    assert workers and all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(workers, 20)[1])
    scores = load_reward("runs/ratings-2/model").score([f"photos/{name}" for name in (best[0], best[-1], worst[0])])
    assert scores["quality"].tolist() == sorted(scores["quality"].tolist(), reverse=True)
    assert "Scored 45 of 45" in run("score", "runs/ratings-2/model", "photos") and not any(mine.iterdir())


def test_rating_goes_on_when_the_model_cannot_load_and_ctrl_c_prints_the_command(tab):
    with serving(write_photos(3), "backbone=nonesuch") as server:
        tab.goto(server.url)
        expect(tab.locator("#learning")).to_contain_text("Unknown backbone preset 'nonesuch'")
        press(tab, 3)
        server.process.send_signal(signal.SIGINT)

        assert "sa-iqa train recipe=ratings" in server.process.stdout.read() and server.process.wait() == 0


def test_the_benchmark_presses_keys_while_features_are_computed(quick, capsys):
    rate.main(quick, images=60, width=64, presses=5, pause=0)

    assert "rows in the table: 6" in capsys.readouterr().out
