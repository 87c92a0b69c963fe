"""The page in Chromium, as a person uses it, on a desktop and on a phone."""

import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from guesstree.builder import build
from guesstree.db import key_of
from guesstree.games import Game, Rules, load_game
from playwright.sync_api import expect, sync_playwright
from serving import served

NAME = "<img src=x>.txt"
TRAP = Game.of(["drill", "frill", "grill", "krill", "prill"], rules=Rules(max_guesses=3))
SHORT = Game.of(["at", "ate", "eat", "tea", "tee", "teen", "neat", "ten", "net"], rules=Rules("distle", max_guesses=10))
FIXED = Game.of(["bumpy", "dumpy", "jumpy"], ["jibed"], opener="bumpy")
LONG = Game.of(load_game("english", length=11).answers[::20])


@pytest.fixture(scope="module")
def api(spawn, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / NAME).write_text(" ".join(SHORT.answers))
    for game in load_game(folder / NAME, game="distle"), TRAP, LONG, FIXED:
        build(game, folder / "db.sqlite")
    with served(spawn, "--db", folder / "db.sqlite") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        expect.set_options(timeout=60_000)
        yield playwright.chromium.launch(executable_path=path)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.status, self.word = page.get_by_role("status"), page.get_by_label("Word played")
        self.turns = page.get_by_label("Turns so far").get_by_role("listitem")

    def open(self, strategy, more=""):
        self.page.goto(f"{self.url}/#strategy={strategy if isinstance(strategy, str) else key_of(strategy)}&{more}")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def sees(self, text):
        expect(self.status).to_contain_text(text)

    def plays(self, feedback, word=None):
        if word:
            self.word.fill(word)
        expect(self.word).not_to_have_value("")
        self.word.press("Enter")
        self.page.keyboard.type(feedback)
        self.page.keyboard.press("Enter")

    def finds_it_accessible(self):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        results = Axe().run(self.page)
        assert not results.violations_count, results.generate_report()


@pytest.fixture(scope="module", params=["desktop", "phone"])
def context(request, browser):
    size, scheme = {"desktop": ((1280, 800), "light"), "phone": ((360, 640), "dark")}[request.param]
    with browser.new_context(
        viewport=dict(zip(("width", "height"), size, strict=True)), color_scheme=scheme
    ) as context:
        yield context


@pytest.fixture
def user(context, api):
    """It fails the test if the page errs, overflows, or asks anything of another host."""
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "request",
        lambda request: re.match(r"http://127\.0\.0\.1:|data:|file:", request.url) or faults.append(request.url),
    )
    yield Visitor(page, str(api.base_url))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth") and not faults
    page.close()


def test_the_everyday_game_comes_first_and_is_played_to_its_review(user):
    user.page.goto(user.url)
    user.sees("Play tarse")
    labels = user.page.get_by_label("Strategy").locator("option").all_inner_texts()
    assert (
        "New York Times" in labels[0] and len(set(labels)) == len(labels) == 9 and any(NAME in each for each in labels)
    )
    for place, taps in (1, 1), (2, 2):
        for _ in range(taps):
            user.button(f"Letter {place},").click()
    user.button("Letter 4,").click()
    user.button("Enter feedback").click()
    expect(user.region("Words left")).to_contain_text("nasty")
    expect(user.region("Other good guesses").get_by_role("row")).to_have_count(5)
    user.finds_it_accessible()
    user.region("Words left").get_by_role("button", name="nasty").click()
    user.button("That was it").click()
    user.sees("Solved in 2 guesses")
    expect(user.region("Review")).to_contain_text("2 guesses, where par is 3.45")
    user.finds_it_accessible()


def test_a_wrong_colour_in_the_first_turn_is_changed_in_place(user):
    user.open("wordle", "guess=salet&feedback=bbbby&guess=courd&feedback=bgggb&guess=yourn&feedback=bgggg")
    expect(user.turns.filter(has_text="fits this")).not_to_have_count(0)
    for _ in range(2):
        user.button("Turn 1, letter 5").click()
    user.sees("Play mourn")
    expect(user.turns).to_have_count(3)
    expect(user.button("Turn 1, letter 5")).to_be_focused()


def test_a_game_outlasts_reload_and_back_and_has_a_link(user, context):
    user.open("wordle")
    user.plays("bybbb")
    user.sees("102 words left")
    user.page.reload()
    user.sees("102 words left")
    user.page.goto(f"{user.url}/openapi.json")
    user.page.go_back()
    user.sees("102 words left")
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.button("Copy link").click()
    expect(user.region("Your game")).to_contain_text("is copied")
    with context.new_page() as other:
        other.goto(user.page.evaluate("navigator.clipboard.readText()"))
        expect(other.get_by_role("status")).to_contain_text("102 words left")


def test_enter_after_a_word_goes_on_to_its_colours(user):
    user.open("wordle")
    user.sees("Play salet")
    user.word.fill("Cran")
    user.word.press("Enter")
    expect(user.region("Your game")).to_contain_text("That has 4 letters")
    user.word.fill("Crane")
    user.word.press("Enter")
    expect(user.button("Letter 1, C")).to_be_focused()
    expect(user.turns).to_have_count(0)


def test_turns_outlast_another_strategy_and_a_new_game(user):
    user.open("wordle", "guess=salet&feedback=gggbb")
    user.page.get_by_label("Strategy").select_option("wordle-hard")
    expect(user.page.get_by_role("banner")).to_contain_text("3.5084")
    expect(user.turns).to_have_count(1)
    for wipe in user.button("New game").click, lambda: user.page.get_by_label("Strategy").select_option(key_of(SHORT)):
        wipe()
        expect(user.turns).to_have_count(0)
        user.button("Bring back").click()
        expect(user.turns).to_have_count(1)
        expect(user.page.get_by_label("Strategy")).to_have_value("wordle-hard")


def test_a_game_past_the_limit_is_lost(user):
    user.open(TRAP, "guess=drill&feedback=bgggg&guess=frill&feedback=bgggg")
    user.sees("This is your last guess")
    user.plays("bgggg", "grill")
    user.sees("The game is lost")
    expect(user.word).to_be_hidden()
    user.region("Words left").get_by_role("button", name="prill").click()
    expect(user.region("Review")).to_contain_text("4 guesses")


def test_undo_during_a_live_search_takes_back_only_the_last_turn(user):
    user.open("wordle", "guess=salet&feedback=bybbb")
    user.sees("Play brond")
    held = []
    user.page.route("**/next?*fuzzy*", lambda route: held.append(route))
    with user.page.expect_request("**/next?*fuzzy*"):
        user.plays("bbbbb", "fuzzy")
    user.sees("Thinking")
    user.button("Undo").click()
    user.sees("Play brond")
    expect(user.turns).to_have_count(1)
    for route in held:
        route.abort()


def test_slips_get_a_warning_at_their_turn(user):
    user.open("wordle")
    user.plays("ggggb", "salet")
    expect(user.turns.first.get_by_text("No listed answer fits")).to_be_in_viewport()
    user.button("Undo").click()
    user.plays("gggbb", "crand")
    expect(user.turns.first).to_contain_text("crand is not in this game's word list")
    user.finds_it_accessible()
    user.button("Change it to").click()
    expect(user.turns.first).not_to_contain_text("word list")
    user.button("Edit turn 1").click()
    user.page.get_by_label("Word of turn 1").fill("CRANE")
    user.page.keyboard.press("Enter")
    expect(user.button("Turn 1, letter 5, e: absent")).to_be_visible()


def test_a_stopped_server_gets_plain_words_in_view(user, spawn):
    with served(spawn) as own:
        user.url = str(own.base_url)
        user.open("wordle")
        user.sees("Play salet")
        expect(user.region("Words left")).to_be_visible()
    user.plays("bybbb")
    user.page.mouse.wheel(0, 2000)
    expect(user.page.get_by_role("alert")).to_contain_text("The service does not answer")
    expect(user.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(user.turns).to_have_count(1)
    user.finds_it_accessible()


def test_distle_explains_its_edits_and_has_keys_for_them(user):
    user.open(SHORT)
    expect(user.region("Your game").get_by_text("R replace, T transpose")).to_be_visible()
    user.sees("Play")
    user.word.fill("eat")
    for key in "Replace", "Delete", "Take back", "Take back", "Insert":
        user.button(key).click()
    user.finds_it_accessible()
    user.button("Enter feedback").click()
    user.sees("Play neat")
    user.button("That was it").click()
    user.sees("Solved in 2 guesses")


def test_the_explorer_finds_words_and_keeps_its_place(user):
    user.open("wordle", "view=explore")
    tree = user.region("The tree")
    expect(user.region("Longest games")).to_contain_text("20 of the 79 answers here with 5 guesses")
    user.page.get_by_label("Word to look up").fill("Mourn")
    user.page.keyboard.press("Enter")
    user.region("A word's path").get_by_role("link", name="221 answers").click()
    user.page.reload()
    expect(tree).to_contain_text("is guess 2: 221 answers")
    expect(user.region("A word's path")).to_contain_text("mourn takes 3 guesses")
    assert sum(map(int, tree.locator(".count").all_inner_texts())) == 221
    user.finds_it_accessible()
    user.page.get_by_label("Strategy").select_option(key_of(TRAP))
    expect(tree).to_contain_text("is guess 1: 5 answers, 3.000 guesses expected. It may be the answer. 2 lost")
    expect(user.page.get_by_role("banner")).to_contain_text("5 answers, limit 3")
    expect(tree.get_by_role("rowheader", name="lost")).to_have_count(2)
    expect(user.region("Longest games").get_by_role("link", name="lost")).to_have_count(2)


@pytest.mark.parametrize(("strategy", "feedback"), [("distle", "R R R D"), (LONG, "bb")], ids=["distle", "long"])
def test_wide_trees_can_be_explored_by_keyboard(user, strategy, feedback):
    user.open(strategy, "view=explore")
    user.page.get_by_label("Find a branch").fill(feedback)
    expect(user.page.get_by_label("Feedback, and the guess").get_by_role("link").first).to_be_visible()
    user.page.keyboard.press("Tab")
    user.finds_it_accessible()
    user.page.keyboard.press("Enter")
    expect(user.page.locator(":focus")).to_contain_text("is guess 2")
    user.page.keyboard.press("Shift+Tab")
    user.page.keyboard.press("Enter")
    expect(user.page.locator(":focus")).to_contain_text("is guess 1")
    user.page.get_by_role("link", name="Play").click()
    user.sees("Play")


def test_the_api_reference_needs_no_network(user):
    user.page.goto(f"{user.url}/docs")
    expect(user.page.get_by_text("/api/strategies/{key}/left")).to_be_visible()
    user.page.goto("about:blank")


def test_a_report_and_a_cheat_sheet_fit_the_screen(user, cli, word_file):
    words = "--words", word_file(LONG.answers)
    cli("build", *words)
    cli("report", *words, "--games", 5, "-o", "report.html")
    Path("sheet.html").write_text(cli("export", *words, "--format", "html").stdout, "utf-8")
    for name in "report.html", "sheet.html":
        user.page.goto(Path(name).absolute().as_uri())
        user.finds_it_accessible()


def test_a_proof_for_one_opener_says_so(user):
    user.open(FIXED)
    user.sees("proved optimal for its opener")
    expect(user.page.locator("#figures")).to_contain_text("proved optimal for its opener")
