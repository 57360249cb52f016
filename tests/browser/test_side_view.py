"""The picture of a route in profile: in the dialog, on the card and in a region's sheet."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.caves import failing, go
from tests.browser.climbers import climber, face, open_dialog, press
from tests.browser.harness import item, region, token, uid
from tests.browser.test_dice_so_nice import land, with_dice
from tests.browser.test_reactions import pathfinder

SIZES = """(window) => {
  const [side, form] = [window.querySelector(".piton-side"), window.querySelector(".piton-form")];
  const sizes = () => [window.offsetHeight, form.querySelector(".piton-lines").offsetWidth];
  const [pictured, width] = [sizes(), window.style.width];
  Object.assign(side, { hidden: true });
  window.style.width = "540px";
  const plain = sizes();
  Object.assign(side, { hidden: false });
  window.style.width = width;
  return { pictured, plain, picture: side.offsetHeight };
}"""

LANES = """(picture) => [...picture.querySelectorAll("[data-figure]")].map((figure) => {
  const { e: x, f: y } = figure.transform.baseVal[0].matrix;
  const label = picture.querySelector(`[data-of="${figure.dataset.figure}"]`);
  const box = label?.querySelector("rect").getBBox();
  return {
    token: figure.dataset.figure,
    label: label?.textContent.replace("↓", ""),
    inLine: Math.abs(box?.x + box?.width / 2 - x) < 4,
    onRock: Boolean(picture.querySelector(".piton-side-breadth")?.isPointInFill(new DOMPoint(x, y))),
  };
})"""


def pictures(seat):
    """The text alternative of each side view in a seat's chat."""
    return seat.locator("#chat-log .piton-side").evaluate_all("(all) => all.map(({ title }) => title)")


def drawn(seat):
    figures = seat.locator("#chat-log [data-figure]").evaluate_all("(all) => all.map((one) => one.dataset.figure)")
    return set(figures)


@pytest.mark.parametrize("rules", ["in-six", "progress", "skill"])
def test_the_dialog_has_it_beside_the_form_and_is_no_taller(table, rules):
    wall = region("Wall", (5, 0, 1, 20), "piton.climb", top=40)
    t = table(tokens=[token("Ada", (4, 2))], regions=[wall], settings={"piton.rules": rules})
    t.alice.drag("Ada", (7, 2))
    picture = t.alice.dialog.get_by_role("img", name=re.compile(r"from 0 ft up to 40 ft.*Ada: At the foot", re.DOTALL))
    expect(picture.locator("svg")).to_contain_text("up to 40 ft")
    sizes = t.alice.dialog.evaluate(SIZES)
    assert (sizes["pictured"], sizes["picture"] >= 120) == (sizes["plain"], True)


@pytest.mark.both_engines
def test_the_card_follows_the_climb_undo_and_a_reload_and_stores_no_picture(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face(top=50)])
    press(t, "Ada", "Check", 15)
    low = t.alice.locator("#chat-log [data-figure]").evaluate("(one) => one.transform.baseVal[0].matrix.f")
    press(t, "Ada", "Check", 15)
    assert t.alice.locator("#chat-log [data-figure]").evaluate("(one) => one.transform.baseVal[0].matrix.f") < low
    assert pictures(t.alice) == ["A climb from 0 ft up to 50 ft.\nAda: 20 ft above the foot. Would fall 20 ft."]
    t.gm.press("Undo")
    for _shown in range(2):
        assert pictures(t.alice) == ["A climb from 0 ft up to 50 ft.\nAda: 10 ft above the foot. Would fall 10 ft."]
        t.alice.reload()
    assert "above the foot" not in json.dumps(t.messages)
    t.gm.press("Undo")
    assert pictures(t.alice) == []


def test_a_route_has_one_picture_and_undo_reaches_behind_a_later_climber(table):
    t = table(tokens=[climber("Ada", (4, 2)), climber("Bo", (4, 4))], regions=[face(top=50)])
    press(t, "Ada", "Check", 15)
    press(t, "Bo", "Check", 15)
    assert (len(pictures(t.alice)), drawn(t.alice)) == (1, {uid("Ada"), uid("Bo")})
    t.gm.press("Undo", t.gm.cards.first)
    assert drawn(t.alice) == {uid("Bo")}


def test_a_party_in_combat_climbs_abreast_on_the_face_each_with_their_own_fall(table):
    dice = {"Ada": 15, "Bo": 18, "Cy": 9, "Di": 15, "Ed": 12}
    t = table(tokens=[climber(name, (4, row)) for row, name in enumerate(dice)], regions=[face(top=60)])
    t.gm.start_combat(*dice)
    for name, die in dice.items():
        t.dice(die)
        t.alice.click(open_dialog(t.alice, name).locator("[data-kind=go]").first)
        t.gm.next_turn()
    found = {one.pop("token"): one for one in t.alice.locator("#chat-log .piton-side").evaluate(LANES)}
    assert found == {
        uid(name): {"label": f"{die - 5} ft", "inLine": True, "onRock": True} for name, die in dice.items()
    }


def test_a_faller_is_in_the_air_until_nobody_can_react(table):
    pit = region("Pit", (4, 1, 2, 4), "piton.drop", depth=30)
    t = table(tokens=[pathfinder("Ada", (3, 1), "alice")], regions=[pit], system="pf2e")
    t.alice.drag("Ada", (4, 1))
    t.dice(20)
    t.alice.click(t.alice.card.locator("button", has_text="Grab an Edge"))
    t.gm.run("void game.modules.get('piton').api.fall(token('Ada'))")

    def shown():
        arrows = t.alice.locator("#chat-log .piton-side-arrow").count()
        return pictures(t.alice)[0].splitlines()[1], arrows

    assert shown() == ("Ada: Is falling 25 ft.", 1)
    t.alice.press("No reaction")
    assert shown() == ("Ada: Has fallen 25 ft.", 1)
    t.gm.click(t.gm.buttons("Undo").last)
    assert shown() == ("Ada: Is falling 25 ft.", 1)


def test_a_hidden_climber_is_drawn_for_the_gm_alone_from_the_moment_of_hiding(table):
    lurker = climber("Lurker", (4, 4), owner=None, data={"displayName": 30})
    t = table(tokens=[climber("Ada", (4, 2)), lurker], regions=[face(top=50)])
    t.dice(15)
    t.gm.press("Check", open_dialog(t.gm, "Lurker"))
    press(t, "Ada", "Check", 15)
    assert drawn(t.alice) == {uid("Ada"), uid("Lurker")}
    t.gm.run("void token('Lurker').update({hidden: true})")
    for _shown in range(2):
        assert (drawn(t.alice), drawn(t.gm)) == ({uid("Ada")}, {uid("Ada"), uid("Lurker")})
        assert "Lurker" not in "".join(pictures(t.alice))
        press(t, "Ada", "Check", 15)
    assert open_dialog(t.alice, "Ada").locator("[data-figure]").count() == 1


@pytest.mark.parametrize("invisible", [False, True])
def test_a_climber_who_is_revealed_is_drawn_at_once_if_players_can_see_them(table, invisible):
    lurker = climber("Lurker", (4, 4), owner=None, data={"hidden": True})
    t = table(tokens=[climber("Ada", (4, 2)), lurker], regions=[face(top=50)])
    press(t, "Ada", "Check", 15)
    t.dice(15)
    t.gm.press("Check", open_dialog(t.gm, "Lurker"))
    press(t, "Ada", "Check", 15)
    t.gm.set_status("Lurker", "invisible", invisible)
    t.gm.run("void token('Lurker').update({hidden: false})")
    for _shown in range(2):
        assert drawn(t.alice) == {uid("Ada"), *[uid("Lurker")] * (not invisible)}
        assert "Lurker" not in "".join(pictures(t.alice))
        assert t.gm.locator("#chat-log .piton-side-unseen").count() == invisible
        t.gm.click(t.gm.buttons("Undo").last)


@pytest.mark.parametrize(("label", "place", "told"), [("Drive a piton", (4, 2), "piton"), ("Fix", (6, 2, 50), "rope")])
def test_undoing_an_older_entry_takes_its_rigging_out_of_the_picture(table, label, place, told):
    ada = climber("Ada", place, items=[item("Rope (100 ft)"), item("Piton", quantity=10), item("Hammer")])
    t = table(tokens=[ada, climber("Bo", (4, 4))], regions=[face(top=50)])
    if told == "piton":
        press(t, "Ada", "Check", 15)
    t.alice.click(open_dialog(t.alice, "Ada").locator("button", has_text=label))
    for _check in range(2):
        press(t, "Bo", "Check", 15)
    assert told in pictures(t.alice)[0]
    t.gm.click(t.gm.buttons("Undo", t.gm.cards.nth(-2)).last)
    for _shown in range(2):
        (text,) = pictures(t.alice)
        assert (told in text, "Bo: " in text, t.alice.locator(f"#chat-log .piton-side-{told}").count()) == (
            False,
            True,
            0,
        )
        t.gm.click(t.gm.buttons("Undo").last)


def test_no_picture_moves_until_the_dice_have_landed(table):
    t = table(tokens=[climber("Ada", (4, 2)), climber("Bo", (4, 4))], regions=[face(top=50)])
    press(t, "Ada", "Check", 15)
    open_dialog(t.gm, "Bo")

    def shown():
        return [
            seat.locator(".piton-side:visible").evaluate_all("(all) => all.map(({ title }) => title)")
            for seat in (t.gm, t.alice)
        ]

    before = shown()
    with_dice(t).dice(15)
    t.alice.press("Check", open_dialog(t.alice, "Ada"))
    t.skip(1)
    assert all("Ada: 10 ft above" in text for seat in [*before, *shown()] for text in seat)
    land(t)
    t.skip(1)
    assert ["Ada: 20 ft above" in text for text in shown()[0]] == [True, True]


def test_a_passage_shows_who_is_stuck_and_names_and_portraits_stay_text(table):
    name, source = '<img src=x onerror="alert(1)">', 'practice/art/bram.svg#"><script>alert(1)</script>'
    cast = [
        token(name, (3, 2), scores=failing("int"), data={"texture": {"src": source}}),
        token("Bo", (2, 2), data={"texture": {"src": "practice/art/wren.svg#.webm"}}),
    ]
    t = table(tokens=cast, regions=[region("Way", (4, 2, 6, 1), "piton.passage", size="choke")], seats=["gm", "alice"])
    t.alice.drag([name, "Bo"], (12, 2))
    go(t, "creep", 6, 10)
    picture = t.alice.locator("#chat-log .piton-side")
    assert pictures(t.alice) == [f"A passage of 30 ft. Choke.\n{name}: 15 ft along. Is stuck.\nBo: At the near end."]
    expect(picture.locator("[data-state=stuck] image")).to_have_attribute("href", source)
    assert (picture.locator("image").count(), picture.locator("img, script").count()) == (1, 0)


def test_the_sheet_follows_the_typing_and_keeps_the_picture_in_sight(table):
    hill = region("Mesa", (6, 0, 6, 6), "piton.ground", top=40)
    t = table(regions=[region("Cliff", (5, 0, 1, 6), "piton.climb", top=30), hill], seats=["gm"])
    sheet = t.gm.sheet("Cliff")
    picture = sheet.locator(".piton-side")
    expect(picture).to_contain_text("Mesa: 40 ft")
    sheet.locator("[name='system.top']").fill("40")
    expect(picture).to_have_attribute("title", "A climb from 0 ft up to 40 ft. Wall.")
    sheet.locator("footer button").last.scroll_into_view_if_needed()
    assert picture.bounding_box()["y"] >= sheet.locator(".window-content").bounding_box()["y"]
