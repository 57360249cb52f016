"""Format 1 becomes format 2, and nothing is lost. tests/fixtures/format-1/README.md says what is in the world."""

import json

import pytest

from tests.browser.caves import conditions
from tests.browser.climbers import press
from tests.browser.mishaps import TAKEOVER_SECONDS, flags, ledger, state
from tests.browser.test_stored import card_of, lit_world, stored

STORE = "(await import(new URL('modules/piton/scripts/ledger/store.mjs', document.baseURI)))"
LAID_OUT = f"""async () => {{
  const {{ withSpots }} = await import(new URL('modules/piton/scripts/read/courses.mjs', document.baseURI));
  const {{ withDefaults }} = await import(new URL('modules/piton/scripts/ledger/packing.mjs', document.baseURI));
  const {{ format, revision, harm, ...tables }} = withSpots(canvas.scene, {STORE}.stateOf(canvas.scene), []);
  return withDefaults("Changes", tables);
}}"""


def opened(table, **options):
    t = table(stored=lit_world(), **options)
    t.skip(TAKEOVER_SECONDS)
    return t


def within(old, new):
    """Whether all that was stored is still there. Records may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.parametrize("seat", ["gm", "alice"], ids=["rewritten", "with-no-gm"])
def test_the_state_comes_back_spot_for_spot(table, seat):
    was = stored("world.json")["scenes"][0]["flags"]["piton"]
    t = opened(table, seats=[seat])
    old = {name: rows for name, rows in json.loads(was["state"]).items() if isinstance(rows, dict)}
    assert within(old, t[seat].run(LAID_OUT))
    if seat == "alice":
        assert flags(t) == was
    else:
        assert (state(t)["format"], len(ledger(t))) == (2, 8)
        assert len(json.dumps(flags(t))) < 0.7 * len(json.dumps(was))


def test_a_trip_and_a_question_have_only_the_fields_of_their_kind(table):
    now = state(opened(table))
    trips = {one["trip"]["course"]["name"]: one["trip"] for one in now["climbers"].values()}
    [question] = now["questions"].values()
    assert {"face", "direction"} & trips["Choke"]["course"].keys() == set()
    assert ("progress" in trips["Cliff"], "rolled" in trips["Chimney"]) == (False, False)
    assert {"falls", "mishap", "step", "action", "progress"} & question.keys() == set()
    assert "cover" not in json.dumps(now["climbers"])


def test_a_climb_that_was_begun_before_is_undone_with_no_service(table):
    t = opened(table, paired=[], engine=False)
    t.gm.press("Undo", card_of(t.gm, "Climb: Chimney"))
    assert (t.position("Bo"), t.statuses("Bo"), t.calls("act")) == ((14, 2, 0), set(), [])
    t.gm.press("Undo", card_of(t.gm, "Choke"))
    assert (conditions(t, "Cy"), state(t)["questions"]) == ([], {})


@pytest.mark.parametrize("padding", [0.1], ids=["shifted-map"])
def test_a_climb_that_was_begun_before_follows_the_map(table, padding):
    t = opened(table)
    t.gm.set_padding(padding)
    press(t, "Bo", "One check", 12, 2)
    assert t.position("Bo") == (18, 4, 17)


@pytest.mark.parametrize("name", ["Dov"], ids=["long-campaign"])
def test_the_harm_of_a_deleted_actor_is_forgotten(table, name):
    t = opened(table)
    harm = "JSON.parse(game.settings.get('piton', 'harm').json).harm"
    assert list(t.gm.run(harm)) == [f"Actor.{t.actor(name)['_id']}"]
    t.gm.run("(name) => void token(name).actor.delete()", name)
    assert t.gm.run(harm) == {}
