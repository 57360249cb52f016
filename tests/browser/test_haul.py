"""Lowering and hauling up, as at the table."""

from playwright.sync_api import expect

from tests.browser.caves import held, open_dialog
from tests.browser.harness import item, region, token
from tests.naming import named

PLACES = {"Ada": (4, 3), "Bob": (4, 4), "Cy": (3, 5), "Di": (4, 5)}
SHAFT = region("Shaft", (5, 0, 6, 8), "piton.drop", depth=90, found=True)


def brink(table, *others, haulers=4, regions=(SHAFT,)):
    party = [token(name, place, items=[item("Rope (50 ft)")]) for name, place in PLACES.items()]
    return table(tokens=[*party[:haulers], *others], regions=list(regions))


def press(seat, kind):
    seat.click(seat.dialog.locator(f"[data-kind={kind}]").first)


@named("haul")
def test_a_party_lowers_its_mule_past_a_ledge_and_undo_brings_it_back(table):
    beast = {"system.details.type.value": "beast"}
    regions = [
        region("Ledge", (5, 0, 1, 8), "piton.drop", depth=40, found=True),
        region("Shaft", (6, 0, 5, 8), "piton.drop", depth=90, rim=0, found=True),
    ]
    t = brink(table, token("Mule", (2, 1), squares=2, size="lg", **beast), regions=regions)
    expect(open_dialog(t.alice).locator("[data-kind=lower]").first).to_contain_text("100%")
    press(t.alice, "lower")
    expect(t.alice.card).to_contain_text("Lowers Mule 90 ft in 1 min")
    assert (t.position("Mule"), t.hp("Mule"), t.gm.run("game.time.worldTime")) == ((6, 3, -90), 20, 60)
    t.gm.press("Undo", t.gm.card)
    assert (t.position("Mule"), t.gm.run("game.time.worldTime")) == ((2, 1, 0), 0)


@named("haul")
def test_two_raise_an_unconscious_friend_round_by_round(table):
    pit = region("Shaft", (5, 0, 6, 8), "piton.drop", depth=20, found=True)
    t = brink(table, token("Fay", (5, 3, -20)), haulers=2, regions=[pit])
    t.gm.set_status("Fay", "unconscious")
    t.gm.start_combat("Ada", "Bob")
    open_dialog(t.alice)
    press(t.alice, "haul")
    assert t.position("Fay") == (5, 3, -10)
    t.gm.next_round()
    open_dialog(t.alice)
    press(t.alice, "haul")
    assert (t.position("Fay")[2], t.hp("Fay"), held(t, "Fay")["trip"]) == (0, 20, None)


@named("haul")
def test_a_chest_with_no_actor_at_a_weight_that_the_gm_approves(table):
    t = brink(table, token("Chest", (3, 3), of=None, data={"displayName": 50}), haulers=2)
    open_dialog(t.alice).get_by_label("Weight of Chest").fill("40 kg")
    expect(t.alice.dialog).to_contain_text("approve the lighter weight")
    press(t.alice, "lower")
    t.gm.press("Approve", t.gm.card)
    assert t.position("Chest") == (5, 3, -90)


@named("haul")
def test_somebody_unconscious_who_is_dragged_over_a_roped_edge_is_offered_lowering(table):
    t = brink(table, token("Fay", (3, 2)))
    open_dialog(t.alice)
    press(t.alice, "rope")
    t.gm.set_status("Fay", "unconscious")
    t.gm.drag("Fay", (6, 2))
    press(t.gm, "lower")
    assert (t.position("Fay"), t.hp("Fay")) == ((5, 2, -90), 20)
