"""The page in a real Chromium: the system's if there is one, and otherwise Playwright's own."""

import re
import shutil
from contextlib import contextmanager

import pytest
from conftest import ask, run
from playwright.sync_api import expect, sync_playwright
from serving import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def address():
    with serving() as found:
        yield found


@pytest.fixture
def page(browser, address):
    with browser.new_context(reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        says(page, "Green to move")
        yield page
        assert not faults
        expect(page.locator("#error")).to_be_empty()


@contextmanager
def serving_to(page, *arguments):
    """The page leaves before the server stops, or a review that is under way would fail."""
    home = page.url
    with serving(*arguments) as address:
        yield address
        expect(page.locator("#error")).to_be_empty()
        page.goto(home)


def says(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def spot(page, number):
    return page.locator(f'[data-spot="{number}"]')


def move(page, origin, destination):
    expect(spot(page, origin)).to_have_attribute("tabindex", "0")
    spot(page, origin).click()
    spot(page, destination).click()


def has_moves(page, count):
    expect(page.locator("#moves li")).to_have_count(count)


def new_game(page, players, game="Chinese Checkers", house=False):
    press(page, "New game")
    page.locator("#game").select_option(label=game)
    if game == "Chinese Checkers":
        page.locator("#seat-count").select_option(str(len(players)))
        page.get_by_label("House rule").set_checked(house)
    expect(page.locator("#new-seats select")).to_have_count(len(players))
    page.wait_for_load_state("networkidle")
    for seat, player in enumerate(players):
        page.locator("#new-seats select").nth(seat).select_option(label=player)
    press(page, "Start")
    expect(page.locator("#seats select")).to_have_count(len(players))


def paste(page, text):
    press(page, "Save or load")
    page.locator("#pasted").fill(text)
    press(page, "Load")
    expect(page.locator("#files")).to_be_hidden()


def cells(*seats):
    return "".join(next((str(seat) for seat, holes in enumerate(seats) if hole in holes), ".") for hole in range(121))


def test_a_whole_game_by_clicking_on_hints(page):
    new_game(page, ["Human", "Easy"])
    page.get_by_label("Hints from").select_option("best")
    page.get_by_label("Thinking time").select_option("10")
    for turn in range(70):
        press(page, "Show hint")
        says(page, "Hint")
        holes = re.findall(r"\d+", page.locator("#status .hint").inner_text())
        expect(page.locator("#board .hint circle")).to_have_count(len(holes) - 1)
        move(page, holes[0], holes[-1])
        expect(page.locator("#status.over, #moves li:nth-child(" + str(2 * turn + 2) + ")").first).to_be_visible()
        if page.locator("#status.over").count():
            break
    says(page, "Green wins!")


def test_six_seats_undo_reload_and_a_second_tab(page, address):
    new_game(page, ["Human", "Easy", "Normal", "Human", "Hard", "Best"])
    expect(page.get_by_role("button", name=re.compile("marble"))).to_have_count(60)
    move(page, 6, 14)
    says(page, "Red to move")
    move(page, 111, 102)
    has_moves(page, 6)
    other = page.context.new_page()
    other.goto(address)
    move(other, 7, 15)
    has_moves(other, 2)
    page.reload()
    has_moves(page, 6)
    press(page, "Undo move")
    has_moves(page, 3)
    says(page, "Red to move")


def test_a_chain_of_jumps_is_previewed_and_animated(page):
    page.emulate_media(reduced_motion="no-preference")
    position = cells([*range(6), 7, 8, 14, 39], [*range(111, 121)]) + " 0"
    route = max(ask("show", "--position", position)["moves"], key=lambda text: text.count("-")).split("-")
    assert len(route) > 2
    paste(page, position)
    expect(spot(page, 39)).to_have_attribute("aria-label", "Hole 39, Green marble")
    spot(page, route[0]).click()
    expect(spot(page, route[-1]).locator(".dot.jump")).to_be_visible()
    spot(page, route[-1]).hover()
    expect(page.locator(".route circle")).to_have_count(len(route) - 1)
    stops = page.evaluate(
        """hole => {
        document.querySelector(`[data-spot="${hole}"]`).dispatchEvent(new Event("click"));
        return document.getAnimations()[0].effect.getKeyframes().length;
    }""",
        route[-1],
    )
    assert stops == len(route)
    expect(page.locator("#moves li").first).to_contain_text("-".join(route))


@pytest.mark.parametrize("house", [False, True])
def test_the_house_rule(page, house):
    new_game(page, ["Human", "Human"], house=house)
    move(page, 6, 14)
    move(page, 111, 102)
    has_moves(page, 2)
    spot(page, 14).click()
    expect(spot(page, 15).locator(".dot.step")).to_be_visible()
    expect(spot(page, 13).locator(".dot")).to_have_count(int(house))


def test_a_diamond_against_its_solution(browser):
    run("solve", "--rules", "diamond-4-3", "--out", "solved")
    with serving("--player", "solved") as address, browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(address)
        press(page, "New game")
        page.locator("#rules").select_option("diamond-4-3")
        expect(page.locator("#seats-field")).to_be_hidden()
        opponent = page.locator("#new-seats select").nth(1)
        expect(opponent.locator("option")).to_have_text(["Human", "Easy", "Normal", "Hard", "solved"])
        opponent.select_option("solved")
        press(page, "Start")
        expect(page.locator("[data-spot]")).to_have_count(16)
        move(page, 1, 3)
        has_moves(page, 2)
        page.get_by_label("Analysis").check()
        expect(page.locator("#best-moves li")).to_have_count(3)
        expect(page.locator("#error")).to_be_empty()


def test_keyboard_alone(page):
    focus = page.locator(":focus")
    for key in ["Tab", "Tab", "Tab"]:
        page.keyboard.press(key)
    expect(focus).to_have_attribute("aria-label", "Hole 3, Green marble")
    for key in ["ArrowLeft", "Enter", "Tab"]:
        page.keyboard.press(key)
    expect(focus).to_have_attribute("aria-label", "Hole 15, empty, play 4-15")
    expect(page.locator(".route circle")).to_have_count(1)
    page.keyboard.press("Enter")
    has_moves(page, 2)
    expect(focus).to_have_attribute("aria-label", "Hole 15, Green marble")


def test_computers_can_be_paused_stepped_and_analysed(page):
    page.get_by_label("Thinking time").select_option("1000")
    new_game(page, ["Best", "Best", "Best"])
    press(page, "Pause")
    expect(page.locator("#step")).to_be_enabled()
    played = page.locator("#moves li").count()
    page.get_by_label("Thinking time").select_option("10")
    press(page, "Step")
    has_moves(page, played + 1)
    page.get_by_label("Analysis").check()
    expect(page.locator("#best-moves li, #estimates .chip, #graph polyline, .advice")).to_have_count(12)
    has_moves(page, played + 1)


def test_a_xiangqi_mate_saved_and_loaded(page):
    new_game(page, ["Human", "Human"], "Xiangqi")
    says(page, "Red to move")
    paste(page, "4k4/9/9/9/9/9/9/9/RR7/3K5 w")
    expect(spot(page, 9)).to_have_attribute("aria-label", "a1, Red chariot")
    move(page, 9, 72)
    has_moves(page, 2)
    page.get_by_label("Western letters").check()
    expect(page.locator("#moves li").first).to_contain_text("R9+7")
    press(page, "Flip")
    expect(spot(page, 0)).to_have_attribute("transform", "translate(4,-4.5)")
    move(page, 10, 82)
    has_moves(page, 3)
    says(page, "Red wins! Checkmate.")
    expect(page.locator(".ring.check")).to_have_count(1)

    press(page, "Save or load")
    with page.expect_download() as download:
        press(page, "Save game")
    press(page, "Close")
    paste(page, '[FEN "9/4k4/9/9/9/9/9/9/2p6/3K1RBc1 w"]\n' + "f0e0 e8f8 e0f0 f8e8 " * 2)
    has_moves(page, 8)
    press(page, "Last position")
    says(page, "Black wins! Red gave perpetual check.")
    press(page, "Save or load")
    page.locator("#file").set_input_files(download.value.path())
    has_moves(page, 3)


def test_replaying_a_dataset_on_a_phone(page):
    name = "<img src=x onerror=alert(1)>"
    run("selfplay", "--player", f"hard,name={name}", "--games", 5000, "--out", "data")
    page.set_viewport_size({"width": 375, "height": 700})
    with serving_to(page, "data") as address:
        page.goto(address)
        page.get_by_label("Game number").fill("4321")
        press(page, "Open")
        expect(page.locator("#games li").first).to_contain_text(f"4321. {name}")
        expect(page.locator("#seats")).to_contain_text(name)
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        press(page, "Last position")
        says(page, "wins!")
        page.locator("#moves button").nth(9).click()
        says(page, "Green to move")
        press(page, "Play on from here")
        has_moves(page, 10)
        page.locator('#board [tabindex="0"]').last.click()
        page.locator("#board g:has(> .dot)").first.click()
        has_moves(page, 12)


XIANGQI_BLUNDER = '[Red "Anna"]\n[Black "Bo"]\n1. h2e2 h9g7 2. e2e6 g7e6 3. h0g2 i9h9 0-1'


def is_in_view(page, selector):
    box, size = page.locator(selector).bounding_box(), page.viewport_size
    return (
        box["x"] >= 0
        and box["y"] >= 0
        and box["x"] + box["width"] <= size["width"]
        and box["y"] + box["height"] <= size["height"]
    )


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (375, 667), (667, 375)])
def test_the_board_stays_in_view_while_reviewing(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    paste(page, " ".join(["6-14 114-105 14-6 105-114"] * 20))
    page.locator("#moves button").last.click()
    page.get_by_label("Hole numbers").check()
    expect(page.locator(".hole-number")).to_have_count(121)
    assert is_in_view(page, "#board") and is_in_view(page, "#back")
    assert page.locator("#board").bounding_box()["height"] > 0.45 * height


def test_a_piece_can_be_dragged(page):
    new_game(page, ["Human", "Human"])
    expect(spot(page, 6)).to_have_attribute("tabindex", "0")
    spot(page, 6).drag_to(spot(page, 60))
    has_moves(page, 0)
    spot(page, 6).drag_to(spot(page, 14))
    expect(page.locator("#moves li")).to_have_text(["1. 6-14"])


def test_a_review_marks_the_blunder_and_its_lines_can_be_played_through(page):
    new_game(page, ["Human", "Human"], "Xiangqi")
    paste(page, XIANGQI_BLUNDER)
    expect(page.locator("#seats")).to_have_text("Red: AnnaBlack: Bo")
    expect(page.locator("#moves button").nth(2)).to_have_attribute("data-mark", re.compile(r"^\?\??$"))
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#verdict")).to_contain_text("was better")
    expect(page.locator("#bar")).to_have_attribute("aria-label", re.compile(r"Red −\d"))

    # The page, the command and the engine give the same lines.
    page.get_by_label("Notation").select_option(label="Coordinates")
    expect(page.locator("#moves li").nth(1)).to_have_text("1… h9g7")
    moves = ask("analyze", "--game", "xiangqi", "--moves", "h2e2 h9g7 e2e6", "--player", "best,nodes=300000")["moves"]
    line = page.locator("#best-moves li").first.get_by_role("button")
    expect(line).to_have_text(moves[0]["pv"])
    line.first.click()
    expect(spot(page, 58)).to_have_attribute("aria-label", "e6, Black horse")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#variation [aria-current]")).to_have_text(moves[0]["pv"][1])
    press(page, "Back to the game")
    expect(spot(page, 58)).to_have_attribute("aria-label", "e6, Red cannon")
    has_moves(page, 6)


def test_links_open_a_game_and_a_position(page):
    new_game(page, ["Human", "Human"], "Xiangqi")
    paste(page, XIANGQI_BLUNDER)
    page.locator("#moves button").nth(2).click()
    expect(spot(page, 58)).to_have_attribute("aria-label", "e6, Red cannon")
    press(page, "Save or load")
    for link, moves in (("#game-link", 6), ("#position-link", 0)):
        other = page.context.new_page()
        other.goto(page.locator(link).input_value())
        expect(spot(other, 58)).to_have_attribute("aria-label", "e6, Red cannon")
        has_moves(other, moves)
    other.goto(page.url + "#game=xiangqi&moves=a0a9")
    expect(other.locator("#error")).to_contain_text("not a legal move")
    says(other, "Black to move")


def test_a_tournament_opens_on_its_standings_and_its_games_can_be_filtered(page, address):
    [result] = ask("arena", "hard", "normal", "easy", "--games", 60, "--out", "match")["results"]
    normal = result["players"][1]
    with serving_to(page, "match") as match:
        page.goto(match)
        expect(page.locator("#standings td:first-child")).to_have_text(["hard", "normal", "easy"])
        expect(page.locator("#standings tr").nth(1)).to_contain_text(f"+{normal['elo']:.0f} ± {normal['margin']:.0f}")
        page.locator("#player-filter").select_option("normal")
        page.locator("#result-filter").select_option("won")
        expect(page.locator("#library-size")).to_have_text(f"{normal['wins']} of 60")
        expect(page.locator("#games li").first).to_have_text(re.compile("normal · .* Green won|· normal — Red won"))
        page.locator("#games button").first.click()
        expect(page.locator("#seats")).to_contain_text(": normal")
        expect(page.locator("#error")).to_be_empty()
        page.goto(address)  # the review is still asking this server
