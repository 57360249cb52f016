"""A whole expedition, played by one player with drags and clicks, and what it costs them and the GM.

Each of these is one click: selecting a group, a drag, a tick, a button, and the right-click that opens a token's HUD.
An interruption is any window, or any question, that the GM is shown and the player is not able to answer.
"""

from playwright.sync_api import expect

from tests.browser.harness import item, region, token
from tests.naming import named

PARTY = ["Ada", "Bram", "Cora", "Dov", "Edda"]
ALL = [*PARTY, "Mule"]
CAVE = [
    region("Ledge", (7, 0, 1, 10), "piton.drop", depth=40, found=True),
    region("Shaft", (8, 0, 22, 10), "piton.drop", depth=90, rim=0, angle="overhang", found=True),
    region("Chasm", (15, 0, 2, 10), "piton.drop", depth=30, rim=-90, found=True),
    region("Sump", (21, 0, 2, 10), "piton.passage", size="squeeze", flooded=True),
]
SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 14)


class Player:
    """Alice, who plays them all, with a count of her clicks and of the GM's interruptions."""

    def __init__(self, t):
        self.t, self.seat, self.clicks, self.selected, self.interruptions = t, t.alice, 0, [], set()

    def _count(self):
        self.clicks += 1
        script = """() => game.scenes.active.tokens.contents.flatMap(
          (one) => game.modules.get("piton").api.state(one).questions.map(({ id }) => id))"""
        mine = self.seat.locator("#chat-log .piton-question:has(button)").count()
        if self.t.gm.locator("#chat-log .piton-question:has(button)").count() > mine:
            self.interruptions.update(self.t.gm.run(script) or [self.clicks])
        self.interruptions.update(self.t.gm.dialogs.all_inner_texts())

    def drag(self, names, column):
        if names != self.selected:
            self.seat.select(*names)
            self.selected = names
            self._count()
        self.seat.drag(names, (column, self.t.position(names[0])[1]))
        self._count()

    def click(self, control, *dice):
        assert control.count()
        self.t.dice(*dice)
        self.seat.click(control)
        self._count()
        assert self.t.dice_left == []

    def press(self, label, *dice):
        self.click(self.seat.buttons(label, self.seat.dialog).first, *dice)

    def answer(self, label, *dice):
        self.click(self.seat.buttons(label, self.seat.locator("#chat-log .piton-question")).last, *dice)

    def rope_together(self):
        self.click(self.seat.dialog.get_by_label("Rope together"))

    def open_dialog(self, name):
        self.seat.select(name)
        self._count()
        hud = self.seat.hud(name)
        self._count()
        self.click(self.seat.buttons("Climb", hud))


def at_the_rim(table, rules):
    """Edda is the clumsy one."""
    party = [
        token(name, (5, row), items=[item("Rope (50 ft)")], hp=8, scores=SCORES | {"dex": 9 if name == "Edda" else 14})
        for row, name in enumerate(PARTY, 2)
    ]
    mule = token("Mule", (4, 4), **{"system.details.type.value": "beast"})
    t = table(tokens=[*party, mule], regions=CAVE, settings={"piton.rules": rules})
    return t, Player(t)


def heights(t, names=ALL):
    return {t.position(name)[2] for name in names}


def rig_and_lower_the_mule(t, player):
    player.drag(ALL, 12)
    player.press("Fix a rope")
    assert [len(t.items(name)) for name in PARTY] == [0, 0, 1, 1, 1]
    player.press("Lower Mule")
    assert (heights(t, PARTY), heights(t, ["Mule"])) == ({0}, {-90})


def haul_up_and_recover_the_rope(t, player, *strain):
    assert (heights(t, PARTY[:4]), heights(t, ["Edda", "Mule"]), t.hp("Edda")) == ({0}, {-90}, 0)
    player.open_dialog("Cora")
    player.press("Haul up Edda")
    player.press("Haul up Mule", *strain)
    player.press("Pull up the rope")
    assert heights(t) == {0}
    assert [t.items(name) for name in PARTY] == [{"Rope (50 ft)": 1}] * 5
    assert [t.hp(name) for name in ALL] == [8, 8, 8, 8, 0, 20]
    assert (t.alice.dialogs.count(), t.alice.notifications) == (0, [])
    assert player.clicks <= 40
    assert len(player.interruptions) <= 3


@named("expedition")
def test_under_the_in_six_rules(table):
    t, player = at_the_rim(table, "in-six")
    rig_and_lower_the_mule(t, player)
    player.rope_together()
    player.press("Creep")
    assert heights(t, PARTY) == {-40}

    # Edda comes last, so Dov belays her from the foot.
    player.drag(PARTY, 12)
    player.rope_together()
    expect(t.alice.dialog).to_contain_text("Dov belays Edda")
    player.press("Creep", 1, 1, 1, 1, 6, 10)
    player.answer("Fall", 3)
    expect(t.alice.card).to_contain_text("hangs on the rope, unhurt")
    player.press("Creep")
    assert (heights(t), t.hp("Edda")) == ({-90}, 8)

    # The mule jumps with them, and waits at the sump.
    player.drag(ALL, 18)
    player.press("Jump 10 ft across", *[1] * 6)
    assert min(t.position(name)[0] for name in ALL) >= 17
    player.drag(PARTY, 25)
    expect(t.alice.dialog).to_contain_text("Flooded")
    player.press("Creep", *[1] * 5)
    assert {t.position(name)[0] for name in PARTY} == {25}
    player.drag(PARTY, 18)
    player.press("Creep", *[1] * 5)

    # On the way out they trust to the fixed rope, which catches nobody.
    player.drag(ALL, 10)
    player.press("Jump 10 ft across", *[1] * 6)
    player.drag(ALL, 6)
    player.press("Creep", 1, 1, 1, 1, 6, 10)
    player.answer("Fall", 12)
    player.press("Creep", *[1] * 4)
    haul_up_and_recover_the_rope(t, player, 3)
    assert (player.clicks, len(player.interruptions)) == (33, 0)


def test_the_walk_after_a_jump_on_a_shafts_floor_stops_at_its_side(table):
    t = table(tokens=[token("Ada", (19, 3, -90))], regions=CAVE)
    t.alice.drag("Ada", (5, 3))
    t.dice(1)
    t.alice.press("Jump 10 ft across", t.alice.dialog)
    assert t.position("Ada") == (8, 3, -90)
