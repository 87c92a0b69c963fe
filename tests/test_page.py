"""The page in Chromium, as a person uses it: on a small phone, a usual one and a desktop."""

import re
import shutil
from pathlib import Path

import oracle
import pytest
from browsing import SCREENS, Visitor
from guesstree.builder import build, remove
from guesstree.db import key_of
from guesstree.db.writer import Writer
from guesstree.games import Game, Rules, load_game
from playwright.sync_api import expect, sync_playwright
from serving import served

NAME = "<img src=x>.txt"
SHORT_WORDS = ["at", "ate", "eat", "tea", "tee", "teen", "neat", "ten", "net", "café", "presumptuousness"]
SHORT = Game.of(SHORT_WORDS, rules=Rules("distle", max_guesses=10))
TRAP = Game.of(["drill", "frill", "grill", "krill", "prill"], rules=Rules(max_guesses=3))
TRAP_LOST = "guess=drill&feedback=bgggg&guess=frill&feedback=bgggg&guess=grill&feedback=bgggg"
FIXED = Game.of(["bumpy", "dumpy", "jumpy"], ["jibed"], opener="bumpy")
LONG = Game.of(load_game("english", length=15).answers[::12])
WELSH = Game.of(["llen", "chwa", "ddyn", "llân"], rules=Rules(fold="â=a", long_tiles="ll,ch,dd"))
HINDI = Game.of(["किताब", "कहानी", "महिला", "बादल"])
TWINS = [Game.of(LONG.answers[:4], rules=Rules(mode=mode)) for mode in ("easy", "hard")]


def on(*screens):
    """For a test of what the width does not change. The others run on every screen."""
    return pytest.mark.parametrize("screen", screens)


@pytest.fixture(scope="module")
def served_db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / NAME).write_text(" ".join(SHORT.answers), "utf-8")
    for game in load_game(folder / NAME, game="distle"), TRAP, LONG, FIXED, WELSH, HINDI, *TWINS:
        build(game, folder / "db.sqlite")
    Writer(folder / "db.sqlite").give_name("trap", key_of(TRAP))
    return folder / "db.sqlite"


@pytest.fixture(scope="module")
def api(spawn, served_db):
    with served(spawn, "--db", served_db, "--jobs", 1) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        expect.set_options(timeout=60_000)
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-software-rasterizer"])


@pytest.fixture(scope="module")
def visitors(browser, api):
    return {screen: Visitor(browser, screen, str(api.base_url)) for screen in SCREENS}


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def user(visitors, screen):
    """It fails the test if the page errs, does not fit, or asks anything of another host."""
    visitor = visitors[screen]
    visitor.starts_afresh()
    yield visitor
    visitor.finds_that_it_fits()
    assert not visitor.faults


@pytest.fixture
def clock(user):
    with user.stopped_clock() as stopped:
        yield stopped


# Playing


@on("desktop")
def test_the_everyday_game_comes_first_and_is_played_to_its_review(user):
    user.page.goto(user.url)
    user.sees("Play tarse")
    for place in 1, 2, 2, 4:
        user.press(f"Letter {place},")
    user.press("Enter feedback")
    expect(user.region("Other good guesses").get_by_role("listitem")).to_have_count(4)
    user.finds_it_accessible()
    user.region("Words left").get_by_role("button", name="nasty").press("Enter")
    user.button("That was it").press("Enter")
    user.sees("Solved in 2 guesses")
    expect(user.region("Review")).to_contain_text("2 guesses, where par is 3.45")
    user.finds_it_accessible()


def test_past_answers_are_pasted_once_and_a_solved_word_joins_them(user):
    summary = user.page.locator("summary", has_text="Past answers")
    box = user.page.get_by_label("Paste earlier answers")
    user.open("trap")
    user.press(summary)
    box.fill("2024-01-01 #926 DRILL\n2024-01-02 #927 FRILL\n2024-01-03 #928 GRILL\n2024-01-04 #929 PRILL")
    user.press("Keep these")
    user.sees("Play krill")
    user.page.reload()
    user.sees("Play krill")
    user.plays("ggggg")
    expect(summary).to_contain_text("5 kept")
    user.page.reload()
    expect(user.region("Review")).to_contain_text("where par is 1.50")  # as it was when krill was still to come
    user.press("Undo")
    expect(summary).to_contain_text("4 kept")
    user.open("trap", "guess=krill&feedback=ggggg")  # another person's game
    expect(user.region("Review")).to_contain_text("par")
    expect(box).to_have_value("drill frill grill prill")


@on("390")
def test_past_answers_that_cannot_be_read_are_refused_and_any_can_be_forgotten(user):
    user.open("trap")
    user.press(user.page.get_by_text("Past answers"))
    for text, outcome in ("crane", "Cannot read that as past answers"), ("drill", "1 kept"):
        user.page.get_by_label("Paste earlier answers").fill(text)
        user.press("Keep these")
        expect(user.region("Your game")).to_contain_text(outcome)
    user.finds_it_accessible()
    user.press("Forget all")
    user.sees("Stored tree")


def test_a_word_that_has_colours_outlasts_a_correction_to_an_earlier_turn(user):
    user.open("wordle", "guess=salet&feedback=ggbbb")
    user.sees("Play")
    word = user.word.input_value()
    user.press(user.page.locator("#tile-2"))
    user.press("Turn 1, letter 2")
    user.sees(re.compile(f"Play (?!{word})"))
    expect(user.word).to_have_value(word)
    expect(user.button(f"Letter 3, {word[2]}: elsewhere")).to_be_visible()
    user.press(user.region("Words left").get_by_role("button").first)  # another word starts without them
    expect(user.page.locator("#tiles").get_by_role("button", name="absent")).to_have_count(5)


def test_two_taps_on_enter_feedback_make_one_turn(user, clock):
    tap = user.page.touchscreen.tap if user.has_touch else user.page.mouse.click
    user.open("wordle")
    user.sees("Play salet")
    user.press("Letter 1,")
    user.button("Enter feedback").scroll_into_view_if_needed()
    box = user.button("Enter feedback").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tap(*spot)
    user.sees(re.compile("Play (?!salet)"))
    for target in "Enter feedback", "Letter 2,":  # wherever the page has moved to
        now = user.page.locator("#turn").get_by_role("button", name=target).bounding_box()
        shift = spot[1] - now["y"] - now["height"] / 2
        user.page.evaluate("shift => document.body.style.top = `${shift}px`", shift)
        user.page.evaluate("document.body.style.position = 'relative'")
        tap(*spot)
        expect(user.turns).to_have_count(1)
        expect(user.page.locator("#tiles").get_by_role("button", name="absent")).to_have_count(5)
        user.page.evaluate("document.body.style.top = ''")
    clock.run_for(1000)
    user.press("Enter feedback")
    expect(user.turns).to_have_count(2)


def test_a_secret_that_contradicts_a_lost_game_is_told_the_turn(user):
    user.open("trap", TRAP_LOST)
    user.sees("The game is lost")
    user.keyboard.type("frill\n")
    expect(user.page.get_by_text("The secret frill does not fit turn 2")).to_be_in_viewport()
    expect(user.region("Review")).to_be_hidden()
    user.press(user.region("Words left").get_by_role("button", name="prill"))
    expect(user.region("Review")).to_contain_text("4 guesses")
    expect(user.page.get_by_text("does not fit")).to_be_hidden()


def test_other_good_guesses_are_four_others_whichever_of_a_tie_is_advised(user, api):
    turn = "guess=salet&feedback=ggbbb"
    top = api.get(f"/api/strategies/wordle/top?count=5&{turn}").json()
    user.page.route("**/next?*", lambda route: route.fulfill(json=top[1]))
    user.open("wordle", turn)
    user.sees(f"Play {top[1]['guess']}")
    others = user.region("Other good guesses").get_by_role("button")
    expect(others).to_have_text([each["guess"] for each in top if each is not top[1]])


def test_a_slip_is_offered_the_swap_and_the_common_word(user):
    user.open("nyt", "guess=crnae&feedback=bbbbg&guess=hosue&feedback=ggggg")
    expect(user.turns.first).to_contain_text("crnae is not in this game's word list")
    expect(user.button("Change it to")).to_have_text(["Change it to crane", "Change it to house"])
    user.press("Change it to crane")
    expect(user.turns.first).not_to_contain_text("word list")


def test_typing_goes_into_the_box_at_any_time(user):
    user.open("trap")
    user.sees("Play")
    user.plays("bgggg", "drill")
    user.sees("4 words left")
    user.keyboard.type("grill")  # after a turn, and with a first letter that could be a colour
    expect(user.word).to_have_value("grill")
    expect(user.page.locator("#tiles").get_by_role("button", name="absent")).to_have_count(5)

    for pattern, before, after in ("**/strategies?*", "gr", "ill"), ("**/next?*", "", "grill"):
        held = user.holds_back(pattern)  # while the page loads, and then while it thinks
        with user.page.expect_request(pattern):
            user.page.reload()
        user.keyboard.type(before)
        if not before:
            user.sees("Thinking")
            user.press(user.word)
        user.page.unroute(pattern)
        assert held
        user.sees("4 words left")
        user.keyboard.type(after)
        expect(user.word).to_have_value("grill")


def test_the_mode_is_remembered_and_escape_cancels_an_edit(user):
    user.page.goto(user.url)
    user.chooser.select_option(label="Today's Wordle, hard mode")
    user.page.goto(user.url)
    expect(user.chooser).to_have_value("nyt-hard")
    assert "strategy=nyt-hard" in user.page.url  # so that a link to the game has it too

    user.open("trap", "guess=drill&feedback=bgggg")
    for cancel in lambda: user.keyboard.press("Escape"), lambda: user.press("Cancel"):
        user.press("Edit turn 1")
        user.page.get_by_label("Word of turn 1").fill("frill")
        cancel()
        expect(user.button("Edit turn 1")).to_be_focused()
        expect(user.button("Turn 1, letter 1, d: absent")).to_be_visible()


def test_a_server_that_hangs_gets_a_message_and_another_try(user, clock):
    held = user.holds_back("**/next?*")
    with user.page.expect_request("**/next?*"):
        user.open("trap")
    user.sees("Thinking")
    clock.run_for(15_000)
    expect(user.page.get_by_role("alert")).to_contain_text("has not answered")
    expect(user.button("Try again")).to_be_in_viewport(ratio=1)
    user.finds_that_it_fits()
    user.page.route("**/next?*", lambda route: route.continue_())  # the first request stays held
    user.press("Try again")
    user.sees("Play")
    expect(user.page.get_by_role("alert")).to_be_hidden()
    assert len(held) == 1


def shown_to_the_end(user, panel):
    """The text of each entry, once Show more has gone."""
    entries = user.page.locator(f"{panel} li")
    more = user.page.locator(f"{panel} .actions button")
    expect(more).to_be_visible()
    while more.is_visible():
        count = entries.count()
        user.press(more)
        expect(entries).not_to_have_count(count)
    return entries.all_text_contents()


def test_show_more_reaches_every_word(user):
    user.open("nyt")
    assert sorted(shown_to_the_end(user, "#left")) == list(load_game("nyt").answers)


@on("390")
def test_a_wrong_colour_in_the_first_turn_is_changed_in_place(user):
    user.open("wordle", "guess=salet&feedback=bbbby&guess=courd&feedback=bgggb&guess=yourn&feedback=bgggg")
    expect(user.turns.filter(has_text="fits this")).not_to_have_count(0)
    user.finds_it_accessible()
    for _ in range(2):
        user.press("Turn 1, letter 5")
    user.sees("Play mourn")
    expect(user.turns).to_have_count(3)
    expect(user.button("Turn 1, letter 5")).to_be_focused()


@on("desktop")
def test_a_game_outlasts_reload_and_back_and_has_a_link(user):
    user.open("trap")
    user.plays("bgggg")
    user.sees("4 words left")
    user.page.reload()
    user.sees("4 words left")
    link = user.copied_link()
    user.page.goto(f"{user.url}/api/strategies")
    user.page.go_back()
    user.sees("4 words left")
    user.page.goto("about:blank")
    user.page.goto(link)
    user.sees("4 words left")


@on("desktop")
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


@on("390")
def test_turns_outlast_another_strategy_and_a_new_game(user):
    user.open("wordle", "guess=salet&feedback=gggbb")
    user.sees("Play")
    user.chooser.select_option("wordle-hard")
    expect(user.header).to_contain_text("3.5084")
    user.sees("Play")
    expect(user.turns).to_have_count(1)
    for wipe in lambda: user.press("New game"), lambda: user.chooser.select_option(key_of(SHORT)):
        wipe()
        expect(user.turns).to_have_count(0)
        user.press("Bring back")
        expect(user.turns).to_have_count(1)
        expect(user.chooser).to_have_value("wordle-hard")


@on("320")
def test_a_game_past_the_limit_is_lost(user):
    user.open("trap", "guess=drill&feedback=bgggg&guess=frill&feedback=bgggg")
    user.sees("This is your last guess")
    user.plays("bgggg", "grill")
    user.sees("The game is lost")
    expect(user.word).to_be_hidden()


@on("320")
def test_undo_during_a_live_search_takes_back_only_the_last_turn(user):
    user.open("wordle", "guess=salet&feedback=ggbbb")
    user.sees("Play")
    advice = user.status.text_content()
    room = user.status.bounding_box()["height"]
    user.holds_back("**/next?*fuzzy*")
    with user.page.expect_request("**/next?*fuzzy*"):
        user.plays("bbbbg", "fuzzy")
    user.sees("Thinking")
    assert user.status.bounding_box()["height"] == room  # so that nothing jumps
    user.press("Undo")
    user.sees(advice)
    expect(user.turns).to_have_count(1)


@on("320")
def test_a_slip_gets_a_warning_in_view_and_its_word_can_be_edited(user):
    user.open("wordle")
    user.plays("ggggb", "salet")
    expect(user.turns.first.get_by_text("No listed answer fits")).to_be_in_viewport()
    user.press("Edit turn 1")
    user.page.get_by_label("Word of turn 1").fill("CRANE")
    user.keyboard.press("Enter")
    expect(user.button("Turn 1, letter 5, e: absent")).to_be_visible()


@on("320")
def test_a_stopped_server_gets_plain_words_in_view(user):
    user.open("trap")
    user.sees("Play")
    user.page.route("**/api/**", lambda route: route.abort("connectionrefused"))
    user.plays("bgggg")
    user.page.mouse.wheel(0, 2000)
    expect(user.page.get_by_role("alert")).to_contain_text("The service does not answer")
    expect(user.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(user.turns).to_have_count(1)
    user.finds_it_accessible()


@on("320")
def test_distle_explains_its_edits_and_has_keys_for_them(user):
    user.open(SHORT)
    expect(user.region("Your game").get_by_text("R replace, T transpose")).to_be_visible()
    user.press("Find other openers")
    expect(user.region("Other good guesses").get_by_role("listitem")).to_have_count(4)
    user.word.fill("eat")
    for key in "Replace", "Delete", "Take back", "Take back", "Insert":
        user.press(key)
    user.finds_it_accessible()
    user.button("Enter feedback").press("Enter")
    user.sees("Play neat")
    user.press("That was it")
    user.sees("Solved in 2 guesses")


@on("desktop")
def test_a_proof_for_one_opener_says_so(user):
    user.open(FIXED)
    user.sees("proved optimal for its opener")
    expect(user.header).to_contain_text("proved optimal for its opener")


# Exploring


def figures_of(user, table):
    rows = user.page.locator(f"{table} tbody tr")
    expect(rows).not_to_have_count(0)
    return [row.strip().split("\t") for row in rows.all_inner_texts()]


def test_each_mean_follows_from_the_chart(user):
    user.open("nyt", "view=explore")
    chart = [[float(re.sub("[,%]", "", cell)) for cell in row] for row in figures_of(user, ".chart")]
    (once, plain), (by_chance, weighted) = figures_of(user, ".means")
    assert "counted once" in once and "weighted" in by_chance
    assert plain == f"{sum(length * answers for length, answers, _ in chart) / 3315:.4f}"
    assert float(weighted) == pytest.approx(sum(length * chance for length, _, chance in chart) / 100, abs=0.01)
    expect(user.header).to_contain_text(f"{weighted}, weighted by each answer's chance")
    manual = (Path(__file__).parent.parent / "docs/page.md").read_text("utf-8")
    assert plain in manual and weighted in manual

    user.open("trap", "view=explore")
    expect(user.header).to_contain_text(re.compile(r"3\.6000.* a loss counts as 6 guesses"))  # 1, 2, 3, 6 and 6
    expect(user.page.locator(".means tr")).to_have_text([re.compile(r"once3\.0000"), re.compile(r"limit3\.6000")])
    user.press(user.page.locator("#branches a"))
    expect(user.page.locator(".means tr").nth(1)).to_contain_text("less the 1 guess played2.5000")


def test_the_longest_games_come_in_pages_to_the_last(user):
    user.open("wordle", "view=explore&via=salet&got=bbbbb")
    listed = [entry.split() for entry in shown_to_the_end(user, "#longest")]
    answers = [word for word in load_game().answers if oracle.tiles("salet", word) == "bbbbb"]
    assert sorted(word for word, _ in listed) == answers
    assert [length for _, length in listed] == sorted((length for _, length in listed), reverse=True)
    user.open("trap", "view=explore")
    expect(user.region("Longest games").get_by_role("link", name="lost")).to_have_count(2)


def test_a_rebuild_shows_with_its_own_figures(user, served_db):
    games = [Game.of(["crane", "slate", "trace", "brace", "grace"][:count]) for count in (3, 4, 5)]

    def rebuild(game):
        build(game, served_db)
        Writer(served_db).give_name("mine", key_of(game))

    def sees_everywhere(text):
        expect(user.header).to_contain_text(text)
        expect(user.page.locator("#node")).to_contain_text(text)

    rebuild(games[0])
    user.open("mine", "view=explore")
    sees_everywhere("3 answers")
    rebuild(games[1])
    user.page.get_by_label("Word to look up").fill("crane")
    user.press("Look up")
    sees_everywhere("4 answers")
    rebuild(games[2])
    user.page.evaluate("dispatchEvent(new Event('focus'))")
    sees_everywhere("5 answers")
    for game in games:
        remove(game, served_db)


def test_a_branch_is_found_by_its_feedback_in_any_form(user):
    box = user.page.get_by_label("Find a branch")
    branches = user.page.locator("#branches a")

    def finds(typed, feedback):
        box.fill("zzz")
        expect(user.region("The tree")).to_contain_text("No branch fits that")
        box.fill(typed)
        expect(branches.first).to_have_attribute("href", re.compile(f"got={feedback}$"))

    user.open("wordle", "view=explore")
    for typed in "✕↔✕✕✓", "⬛🟨⬛⬛🟩", "01002", "-Y--G", "[b, y, b, b, g]":
        finds(typed, "bybbg")
    user.open(SHORT, "view=explore")
    longest = user.page.locator("#branches a", has_text="×").first
    shown = longest.locator(".edits").inner_text()
    feedback = longest.get_attribute("href").rpartition("=")[2]
    for typed in shown, str(list(feedback)):
        finds(typed, feedback)
    box.press("Enter")
    expect(user.focused).to_contain_text("is guess 2")


def test_a_word_without_its_accent_is_found(user):
    user.open(SHORT, "view=explore")
    user.page.get_by_label("Word to look up").fill("cafe")
    user.press("Look up")
    expect(user.page.get_by_text(re.compile("café takes [0-9] guess"))).to_be_in_viewport()


def test_a_look_up_keeps_the_place_and_can_be_shared_and_cleared(user):
    path = user.region("A word's path")
    branches = user.page.locator("#branches a")
    user.open("wordle", "view=explore&via=salet&got=bbbbb")
    user.press(user.region("The tree").get_by_role("button", name="Show more"))
    expect(branches).not_to_have_count(12)
    opened = branches.count()
    chip = user.region("Longest games").get_by_role("link").first
    word = chip.inner_text().split()[0]
    chip.press("Enter")
    expect(path).to_contain_text(f"{word} takes")
    expect(chip).to_be_focused()
    expect(branches).to_have_count(opened)

    user.press(branches.first)
    expect(user.focused).to_contain_text("is guess 3")
    link = user.copied_link()
    user.press("Clear")
    expect(path).not_to_contain_text(word)
    expect(user.page.get_by_label("Word to look up")).to_be_empty()
    expect(user.region("The tree")).to_contain_text("is guess 3")
    user.page.goto("about:blank")
    user.page.goto(link)
    expect(user.region("The tree")).to_contain_text("is guess 3")
    expect(path).to_contain_text(f"{word} takes")


def test_each_count_in_a_path_is_what_its_turn_leaves(user, api):
    user.open("wordle", "view=explore&word=Mourn")
    left = load_game().answers
    counts = []
    for step in api.get("/api/strategies/wordle/path?word=mourn").json()["path"][:-1]:
        left = [word for word in left if oracle.tiles(step["guess"], word) == step["feedback"]]
        counts.append(f"{step['guess'].upper()}{len(left)} left")
    steps = user.page.locator("#path li")
    expect(steps).to_have_text([*counts, "MOURNfound"])
    user.press(steps.first.get_by_role("link"))
    expect(user.focused).to_contain_text("is guess 2, with 221 answers left")


@on("320")
def test_a_tree_can_be_explored_by_keyboard(user):
    user.open(LONG, f"view=explore&word={LONG.answers[0]}")
    user.page.get_by_label("Find a branch").focus()
    user.keyboard.press("Tab")
    user.finds_it_accessible()
    user.keyboard.press("Enter")
    expect(user.focused).to_contain_text("is guess 2")
    user.keyboard.press("Shift+Tab")
    user.keyboard.press("Enter")
    expect(user.focused).to_contain_text("is guess 1")


# The frame, and fitting the screen


def test_fifteen_tiles_fit_and_can_be_tapped(user):
    first, secret = LONG.answers[:2]
    user.open(LONG, f"guess={first}&feedback={oracle.tiles(first, secret)}")
    user.sees("Play")
    user.finds_that_it_fits()
    boxes = "tiles => tiles.map(tile => tile.getBoundingClientRect().toJSON())"
    assert len({box["top"] for box in user.page.locator("#history .tile").evaluate_all(boxes)}) == 1
    assert min(box["width"] for box in user.page.locator("#tiles .tile").evaluate_all(boxes)) >= 24
    user.plays("g" * 15, secret)
    expect(user.region("Review")).to_contain_text(secret)


def test_the_chooser_shows_what_tells_strategies_apart(user):
    user.open(TWINS[1])
    expect(user.header).to_contain_text("Wordle, hard, 15 letters, limit 6")
    visible_starts = user.chooser.evaluate(
        """menu => {
          const pen = document.createElement("canvas").getContext("2d");
          pen.font = getComputedStyle(menu).font;
          const room = menu.clientWidth - 44; // less its padding and arrow
          const fitting = text => pen.measureText(text).width < room ? text : fitting(text.slice(0, -1));
          return [...menu.options].map(option => fitting(option.text));
        }"""
    )
    labels = user.chooser.locator("option").all_text_contents()
    assert len(set(visible_starts)) == len(labels) and visible_starts[:5] == labels[:5]
    assert "trap" in labels and NAME in labels


@on("desktop")
def test_the_address_takes_a_name_or_the_start_of_a_key(user):
    for typed in "trap", "TRAP", key_of(TRAP)[:8]:
        user.starts_afresh()
        user.open(typed)
        user.sees("5 words left")
        expect(user.chooser).to_have_value("trap")
    user.open("trpa")
    expect(user.page.get_by_role("alert")).to_contain_text("Did you mean trap?")
    user.sees("Play tarse")


@on("desktop")
def test_an_earlier_versions_page_in_the_browsers_cache_gives_way(user):
    cached = '<script type="module" src="main.js"></script>'
    user.page.route("**/?visit=*", lambda route: route.fulfill(body=cached, content_type="text/html"), times=1)
    user.open("trap")
    user.sees("5 words left")


@on("desktop")
def test_the_api_reference_needs_no_network(user):
    user.page.goto(f"{user.url}/docs")
    user.page.get_by_text("/api/strategies/{key}/left").click()
    expect(user.page.get_by_text("or the start of its key")).to_be_visible()
    user.page.goto("about:blank")


@on("320")
def test_a_report_and_a_cheat_sheet_fit_the_screen(user, cli, word_file):
    words = "--words", word_file(LONG.answers)
    cli("build", *words)
    cli("report", *words, "--games", 5, "-o", "report.html")
    Path("sheet.html").write_text(cli("export", *words, "--format", "html").stdout, "utf-8")
    for name in "report.html", "sheet.html":
        user.page.goto(Path(name).absolute().as_uri())
        user.finds_it_accessible()


@on("320")
@pytest.mark.parametrize(
    ("game", "tiles", "feedback", "secret"),
    [
        (WELSH, ["LL", "Â", "N"], "gbg", "llen"),
        (HINDI, ["क्षे", "म", "ला"], "byg", "महिला"),
    ],
    ids=["digraphs", "vowel signs, one of them unlisted"],
)
def test_a_tile_may_have_several_characters(user, game, tiles, feedback, secret):
    user.open(game)
    user.sees("Play")
    user.word.fill("".join(tiles))
    expect(user.page.locator("#tiles .tile")).to_have_text(tiles)
    user.plays(feedback)
    expect(user.turns.locator(".tile")).to_have_text(tiles)
    expect(user.word).to_have_value(secret)
