"""What Piton stores, writes and sends stays small, however long the drag, the climb or the campaign."""

import json

import pytest

from tests.browser.caves import answer, failing, go, held
from tests.browser.climbers import climber, face
from tests.browser.harness import region, token, uid

API = "game.modules.get('piton').api"
CHECKS = f"async (count) => {{ for (let n = 0; n < count; n++) await {API}.climb(token('Ada'), 'check'); }}"
CAMPAIGN = f"""async (count) => {{
  const scenes = game.scenes.filter((scene) => scene.tokens.size);
  const played = [];
  for (let n = 0; n < count; n++) {{
    const [one] = scenes[n % scenes.length].tokens.contents;
    const {{ id, scene }} = await {API}.fall(one, 10);
    played.push([scene.name, id]);
  }}
  return played;
}}"""


def size(data):
    return len(json.dumps(data, separators=(",", ":")))


def written(t, *types):
    """The bytes written to documents of these types since the log was cleared."""
    return sum(size(write["entries"]) for write in t.writes if write["type"] in types)


def stored(t):
    return sum(size(scene["flags"]) for scene in t.world["scenes"])


def path_sent(t, name):
    return t.calls("act")[-1]["params"]["situation"]["state"]["climbers"][uid(name)]["trip"]["course"]["path"]


def in_a_passage(table, count, squares, **world):
    names = [f"Caver {n}" for n in range(count)]
    t = table(
        tokens=[token(name, (2, row)) for row, name in enumerate(names)],
        regions=[region("Way", (4, 0, squares, 120), "piton.passage", size="squeeze")],
        scene={"width": 25_000, "height": 12_000},
        **world,
    )
    t.clear_log()
    return t, names


@pytest.mark.parametrize(
    ("grid", "down"),
    [("square", 0), ("square", 37), ("hex", 0), ("gridless", 37)],
    ids=lambda value: f"long-drag-{value}",
)
def test_what_is_stored_follows_the_waypoints_and_the_whole_way_is_crawled(table, grid, down):
    t, [name] = in_a_passage(table, 1, 200, grid=grid)
    t.alice.drag(name, (206, down))
    assert held(t, name)["trip"]["feet"] >= 990
    assert stored(t) < 8_000
    go(t, "creep", 1, name=name)
    assert t.position(name) == pytest.approx((206, down, 0), abs=0.6)


@pytest.mark.parametrize(("count", "squares"), [(7, 30), (20, 200)], ids=["long-drag-7-by-30", "long-drag-20-by-200"])
def test_a_party_writes_a_little_for_each_member(table, count, squares):
    t, names = in_a_passage(table, count, squares)
    t.alice.drag(names, (squares + 6, 0))
    assert all(held(t, name)["trip"] for name in names)
    assert written(t, "Scene") < 5_000 * count


@pytest.mark.parametrize("squares", [200], ids=["long-drag"])
def test_an_action_sends_and_writes_only_what_it_touches(table, squares):
    t, names = in_a_passage(table, 41, squares, seats=["gm"])
    t.gm.drag(names[:20], (206, 0))
    t.gm.drag(names[20:40], (206, 20))
    t.clear_log()
    t.dice(3)
    t.gm.run(f"(name) => void {API}.fall(token(name), 10)", names[40])
    assert (t.hp(names[40]), t.gm.notifications) == (17, [])
    assert size(t.calls("act")[-1]) < 80_000
    assert written(t, "Scene") < 6_000


def test_somebody_who_is_set_going_by_anothers_action_takes_the_whole_course(table):
    """Bo is queued behind Ada, and his course is too long to be sent with her actions."""
    t = table(
        tokens=[token("Ada", (3, 2), scores=failing("int")), token("Bo", (2, 2))],
        regions=[region("Way", (4, 2, 22, 1), "piton.passage", size="choke")],
    )
    t.alice.drag(["Ada", "Bo"], (28, 2))
    go(t, "creep", 6, 10)
    assert ("stuck" in held(t)["conditions"], t.position("Bo")[0] < 5) == (True, True)
    answer(t, t.alice, "Propose")
    answer(t, t.gm, "Free them")
    assert len(path_sent(t, "Bo")) == 2
    t.dice(1, 1)
    t.alice.run(f"void {API}.climb(token('Ada'), 'creep')")
    assert (t.position("Ada"), t.position("Bo")) == ((28, 2, 0), (27, 2, 0))
    assert len(path_sent(t, "Bo")) == 22


def climbed(table, feet):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face(top=feet)], seats=["gm"])
    t.clear_log()
    t.dice(*[15] * (feet // 10))
    t.gm.run(CHECKS, feet // 10)
    assert t.position("Ada") == (6, 2, feet)
    return t, written(t, "Scene", "ChatMessage")


@pytest.mark.parametrize("times", [5], ids=["long-climb"])
def test_the_cost_of_a_climb_follows_its_height_and_all_of_it_can_be_undone(table, times):
    (_, short), (t, long) = climbed(table, 100), climbed(table, 100 * times)
    assert long <= short * times
    assert sum(len(message["rolls"]) for message in t.messages) == 10 * times
    cards = len(t.messages)
    t.gm.click(t.gm.buttons("Undo", t.gm.cards.first).first)
    assert (t.position("Ada"), len(t.messages)) == ((4, 2, 0), cards)
    assert t.gm.locator("#chat-log section.piton-undone").count() == 10 * times


@pytest.mark.parametrize("scenes", [30], ids=["long-campaign"])
def test_the_world_keeps_its_newest_outcomes_in_a_fixed_room(table, scenes):
    """A copy of a scene has its ledger too, which makes a campaign of 1,020 outcomes quickly."""
    t = table(tokens=[token("Ada", (2, 2), hp=900)], seats=["gm"])
    t.gm.run(CAMPAIGN, 34)
    for number in range(1, scenes):
        t.gm.duplicate_scene(f"Copy {number}")
    assert stored(t) > 500_000
    played = t.gm.run(CAMPAIGN, 60)
    ledgers = [scene["flags"].get("piton", {}).get("ledger", {}) for scene in t.world["scenes"]]
    kept = {json.loads(text)["id"] for one in ledgers for slot, text in one.items() if slot != "format" and text}
    assert stored(t) < 350_000
    assert kept >= {entry for _, entry in played}
    hp = t.hp("Ada")
    t.gm.run(f"([name, id]) => {API}.undo({{scene: game.scenes.getName(name), id}})", played[0])
    assert t.hp("Ada") > hp
