"""What must hold after every step. A failure is an AssertionError that begins with the name of its check."""

import json
import re
from collections import Counter, defaultdict
from itertools import pairwise

from tests.browser.careless import screen
from tests.browser.careless.steps import NPC_SCORE

WAIVERS = ("Leave them", "Not a fall", "Dismiss", "Clear all")
"""With these the GM says that a token stays where it is."""
TAKING_BACK = ("Undo", "Redo with the same dice", "Not a fall", "Reduce")
WAYS_ON = {"go", "cancel", "retreat", "turn-round", "let-go", "propose", "lower", "haul"}
BELAY_DROP = 10


class Checks:
    def __init__(self, game):
        self.game = game
        self.excused = {}
        """Why each token that is off the ground with nothing to hold it may be so. It lasts until the token is down."""
        self.been = {}
        """For each token and place that it has been in, its excuse there and the number of edits until then."""
        self.edits = 0
        self.owed = Counter()
        """Feet that a token has come down while the GM is still asked whether it fell."""
        self.promised = {}
        """The button with which each token last tried to set out."""
        self.seen_into = set()
        """The pits that players have seen somebody in."""

    def after(self, step):
        self.game.look()
        self.edits += step.kind in ("edit", "resize", "transform", "sheet")
        self.footing(step)
        self.harm(step)
        self.ropes_and_bodies()
        self.reactions(step)
        self.gear(step)
        self.clock(step)
        self.chances(step)
        self.icons()
        self.ways_on()
        self.secrets()

    # 1. No creature is in the air or in the rock without a reason or an open question.

    def _held(self, token, place):
        now, ground = self.game.now, self.game.ground
        carrier = now.tokens.get(now.climbers.get(token.id, {}).get("carrier"))
        hanging = now.under_way(token) and "face" in now.trip(token)["course"] and ground.beside_a_face(token)
        mount = now.under_way(token) and now.tokens.get(now.trip(token)["course"]["route"])
        hanging = self._within(token, mount, 2.5) and token.elevation >= mount.elevation if mount else hanging
        carried = carrier and carrier.elevation == token.elevation and self._within(token, carrier, 0.6)
        return place == "ground" or hanging or carried or (place == "air" and token.flies)

    @staticmethod
    def _within(token, other, squares):
        return all(abs(mine - theirs) < squares for mine, theirs in zip(token.middle, other.middle, strict=True))

    def _last_action(self, token):
        """The movement action with which Piton last moved a token in this step."""
        moves = [
            move for _action, outcome in self.game.now.acts for move in outcome["moves"] if move["token"] == token.id
        ]
        return moves and moves[-1]["waypoints"][-1]["action"]

    def _excuse(self, step, token, place):
        """The things that docs/maps.md says are no fall, and the GM's own word."""
        label, was, old = step.button.get("label"), self.game.before.tokens.get(token.id), self.excused.get(token.id)
        mine, moved = token.id in step.tokens, not was or was.place != token.place
        # Piton is told of no ground under the open map or a pit, so a person may put a token down there.
        unmapped = place == "air" or all(
            rock <= token.elevation or token.elevation < min(0, rock) for rock in self.game.ground.rock_under(token)
        )
        if mine and moved and step.action == "burrow":
            return "burrowed"
        if mine and moved and place == "air" and step.action in ("fly", "swim", "blink"):
            return "moved through the air"
        if moved and place == "air" and self._last_action(token) in ("fly", "swim"):
            return "moved through the air"  # With the rest of a drag that a climb had held up.
        if unmapped and moved and (step.kind == "ctrl-z" or (mine and step.kind in ("put", "raise", "lower"))):
            return "put there"
        if unmapped and moved and step.button.get("kind") == "fall" and place == "rock":
            return "lowered with the Fall form"
        if label in WAIVERS and not old:
            return "left" if label == "Leave them" else "waived"
        if label == "Undo" and old == "left" and not self.game.now.climbers.get(token.id, {}).get("left_aloft"):
            return "waived"  # The card that asked about it has been taken back.
        if label in TAKING_BACK and (earlier := self.been.get((token.id, token.place))):
            return earlier[0] or old or ("put back after an edit" if earlier[1] != self.edits else None)
        if moved and mine and step.kind == "drag" and (old == "left" or not unmapped):
            return None
        return old

    def footing(self, step):
        for token in self.game.now.tokens.values():
            places = self.game.ground.places(token)
            place = places[0]
            held = self._held(token, place)
            asked = any(question["kind"] in ("fall", "height") for question in self.game.now.asked(token))
            on_an_edge = place == "ground" and len(places) > 1
            excuse = None if held and not on_an_edge else self._excuse(step, token, places[on_an_edge])
            assert held or asked or excuse, f"Footing: {token.name} is in the {place} at {token.place}"
            self.excused[token.id] = excuse
            known = self.been.get((token.id, token.place), (None, self.edits))
            self.been[token.id, token.place] = excuse or known[0], known[1]

    # 2. Nobody is hurt without a fall that the model agrees with, and nobody twice.

    def _descent(self, token):
        """How far a token came down in this step, over all the heights that it was given."""
        before, now = self.game.before, self.game.now
        written = [height for key, height in now.heights if key == token.id]
        moves = [move for _action, outcome in now.acts for move in outcome["moves"] if move["token"] == token.id]
        planned = [point["elevation"] for move in moves for point in move["waypoints"]]
        start = before.tokens.get(token.id, token).elevation
        # Whoever is carried up a climb is moved only to where the carrier ends.
        carrier = now.tokens.get(before.climbers.get(token.id, {}).get("carrier"))
        paths = [[start, *heights] for heights in (written, planned)]
        drops = [sum(max(0, high - low) for high, low in pairwise(path)) for path in paths]
        return max(*drops, self._descent(carrier) if carrier else 0)

    def harm(self, step):
        before, now = self.game.before, self.game.now
        dealt, fallen = Counter(), defaultdict(list)
        for action, outcome in now.acts:
            for damage in outcome["damage"]:
                dealt[now.tokens[damage["token"]].sheet] += damage["amount"]
                rolled = action["kind"] == "answer" or any(one["values"].get("rows") for one in outcome["results"])
                struck = any(
                    one["kind"] == "landed-on" and one["token"] == damage["token"] for one in outcome["results"]
                )
                assert damage["fall"] or rolled or struck, f"Harm: {damage} comes of no fall and no failed roll"
            for result in outcome["results"]:
                # The GM's Fall form deals any fall that the GM likes.
                if result["kind"] == "fall" and action["kind"] != "fall":
                    fallen[result["token"]].append(result["values"]["feet"])
        for token in now.tokens.values():
            descent, feet = self._descent(token) + self.owed[token.id] + before.waiting(token), fallen[token.id]
            assert sum(feet) <= descent + 0.1, f"Harm: {token.name} fell {feet} ft, but came down {descent}"
            descent -= now.waiting(token)
            waits = any(question["kind"] == "fall" for question in now.asked(token))
            asked_again = step.button.get("label") in TAKING_BACK and waits
            falls = [fall["height"] for question in now.asked(token) for fall in question.get("falls", ())]
            self.owed[token.id] = max(falls) if asked_again else descent - sum(feet) if waits else 0
        typed = [now.tokens[key].sheet for key in step.tokens if step.kind == "sheet"]
        for sheet in (now.hp.keys() & before.hp.keys()) - set(typed):
            lost, due = before.hp[sheet] - now.hp[sheet], min(before.hp[sheet], dealt[sheet])
            given_back = step.button.get("label") in TAKING_BACK and lost < due
            assert lost == due or given_back, f"Harm: the sheet {sheet} lost {lost} hit points, and was dealt {due}"

    def ropes_and_bodies(self):
        """A rope leaves a climber as far down as it says. Whoever is landed on takes no more than the faller."""
        now = self.game.now
        for _action, outcome in now.acts:
            results = defaultdict(list)
            for one in outcome["results"]:
                results[one["kind"]].append((now.tokens[one["token"]], one["values"]))
            held = [(token, values) for token, values in results["belay"] if values["success"]]
            assert all(values["feet"] <= BELAY_DROP + 0.1 for _token, values in held), f"Ropes: a belay let {held} drop"
            for token, values in held + results["caught"]:
                descent = self._descent(token)
                assert values["feet"] <= descent + 0.1, f"Ropes: {token.name} dropped {values}, but came down {descent}"
            shared, own = (sum(values["damage"] for _token, values in results[kind]) for kind in ("landed-on", "fall"))
            assert shared <= own, f"Harm: those underneath took {shared}, and the fallers {own}"
            for token, _values in results["landed-on"]:
                waited = any(self.game.before.waiting(faller) for faller, _fall in results["fall"])
                near = any(faller is not token and self._within(token, faller, 5) for faller, _fall in results["fall"])
                assert near or waited, f"Harm: {token.name} was landed on from afar"

    def gear(self, step):
        """Nothing is made or lost, but that a piton is driven. The GM may give one, or give anything back."""
        before, now = self.game.before, self.game.now
        changes = {name: now.gear[name] - before.gear[name] for name in now.gear | before.gear}
        spent, driven = -changes.pop("Piton", 0), now.pitons - before.pitons
        given, taken_back = step.button.get("refused"), step.button.get("label") in TAKING_BACK
        if step.button.get("label", "").startswith("Give back"):
            return
        assert step.recast or not any(changes.values()), f"Gear: there was {before.gear}, and there is {now.gear}"
        fair = spent == max(0, driven) or (given and not spent) or (taken_back and driven <= spent <= 0)
        assert fair or step.recast, f"Gear: {driven} pitons were driven, and {spent} spent"

    def clock(self, step):
        """The clock moves by what the outcomes took. Only Undo turns it back, and nothing does in combat."""
        before, now = self.game.before, self.game.now
        moved, took = now.time - before.time, [outcome["seconds"] for _action, outcome in now.acts]
        assert min(took, default=0) >= 0, f"Clock: something took {took} seconds"
        assert not (any(took) and before.in_rounds and now.in_rounds), f"Clock: {took} seconds passed in combat"
        taken_back = step.button.get("label") in TAKING_BACK and moved < sum(took)
        by_hand = step.kind in ("time", "combat")
        assert moved == sum(took) or taken_back or by_hand, f"Clock: it moved by {moved} for {took}"

    def reactions(self, step):
        """Damage that waits for a reaction is never lost, and each spell takes one slot."""
        before, now = self.game.before, self.game.now
        outcomes, taken_back = [outcome for _action, outcome in now.acts], step.button.get("label") in TAKING_BACK
        falls = [one for outcome in outcomes for one in outcome["results"] if one["kind"] == "fall"]
        for token in now.tokens.values():
            landed = sum(one["values"]["feet"] for one in falls if one["token"] == token.id)
            lost = before.waiting(token) - now.waiting(token) - landed
            assert lost <= 0.1 or taken_back, f"Reactions: {token.name}'s fall of {lost} ft was never dealt"
        cast = sum(use["name"] == "Feather Fall" for outcome in outcomes for use in outcome["uses"])
        spent = before.slots - now.slots
        assert spent == cast or (taken_back and spent < cast), f"Reactions: {cast} spells took {spent} slots"

    # 3. Each roll had the chance that its button showed, and whoever may not act has none.

    def chances(self, step):
        for action, outcome in self.game.now.acts:
            approved = self.game.before.questions.get(action.get("question"), {}).get("action") or {}
            if action["kind"] == "go" and step.button.get("kind") == "go":
                # A party's button gives no one member's numbers, though each may go on in an action of their own.
                party = max(len(one["tokens"]) for one, _outcome in self.game.now.acts if one["kind"] == "go") > 1
                self.promised |= dict.fromkeys(action["tokens"], None if party else step.button)
            if "go" in (action["kind"], approved.get("kind")) and len((approved or action)["tokens"]) == 1:
                [token] = (approved or action)["tokens"]
                if self.promised[token]:
                    self._as_shown(self.promised[token], token, outcome)
                barred = self.game.before.tokens[token].helpless or (self.game.paused and not action["gm"])
                assert not (barred and outcome["results"]), "Chances: somebody who may not act has rolled"

    @staticmethod
    def _as_shown(button, token, outcome):
        rolls = [roll for card in outcome["cards"] for roll in card["rolls"] if roll["token"] == token]
        results = [one for one in outcome["results"] if one["token"] == token]
        hint, values = button["hint"], results[0]["values"] if results else {}
        wrong = f"Chances: {button['label']} showed {hint!r}, and gave {values} with {rolls}"
        if "pace" in values:
            shown = re.match(r"([0-6]) in 6", hint.replace("d6 must fail", "0 in 6"))
            assert (shown and int(shown[1])) == min(max(values["chance"], 0), 6), wrong
            die = next((roll["total"] for roll in rolls if roll["label"] == "Chance"), None)
            assert die is None or values["success"] == (die <= int(shown[1])), wrong
        elif "degree" in values:
            assert f"DC {values['against']}" in button["text"], wrong
        elif "progress" in values:
            assert values["opposed"] or f"DC {values['against']}" in button["text"], wrong
            formulas = [roll["formula"] for roll in rolls if roll["label"] == "Climbing"]
            assert button["label"] != "One check" or formulas[:1] in ([hint], []), wrong

    # 4. Icons agree with state, and every token has a legal way on.

    def icons(self):
        now = self.game.now
        systems_own = now.settings["piton.reading"]["statuses"]
        for token in now.tokens.values():
            due = {condition["id"] for condition in now.conditions(token)}
            if now.under_way(token):
                due.add("climbing" if "face" in now.trip(token)["course"] else "caving")
            shown = {status.removeprefix("piton-") for status in token.statuses if status.startswith("piton-")}
            shown |= {name for name in due if systems_own.get(name) in token.statuses}
            assert shown == due, f"Icons: {token.name} shows {shown}, and should show {due}"

    def ways_on(self):
        game, now = self.game, self.game.now
        gone = (now.climbers.keys() | {one["token"] for one in now.questions.values()}) - now.tokens.keys()
        assert not gone, f"Way on: something is stored about {gone}, which has been deleted"
        for key in now.questions and now.questions.keys() - screen.answerable(game.t.gm):
            question = now.questions[key]
            in_dialog = screen.offer(game.t.gm, now.tokens[question["token"]])["questions"]
            assert key in in_dialog, f"Way on: no card or dialog has the question {question['text']!r}"
        for token in now.tokens.values():
            climber = now.climbers.get(token.id, {})
            waits = now.asked(token) or any(one.get("timer") for one in now.conditions(token))
            if (climber.get("bar") or now.trip(token)) and not (waits or token.helpless or game.paused):
                offer = screen.offer(game.owner(token), token)
                kinds = {button["kind"] for button in offer["buttons"] if not button["gm"]}
                # In combat, the next round is a way on.
                free = kinds & WAYS_ON if now.trip(token) else climber.get("carrier") or now.conditions(token)
                assert free or (now.fighting and token.id in now.turns), f"Way on: {token.name} has only {kinds}"

    # 5. No player's screen holds a secret.

    def secrets(self):
        game, shapes = self.game, self.game.ground.shapes
        for token in [one for one in game.now.tokens.values() if not one.hidden]:
            in_a_pit = game.ground.near(token, 0, "pit") and token.elevation <= game.ground.at(*token.middle)[0]
            if self._descent(token) or token.elevation < 0 or in_a_pit or game.now.under_way(token):
                self.seen_into.update(game.ground.near(token, 0.5, "pit"))
        unfound = [name for name, shape in shapes.items() if shape.kind == "pit" and not shape.fields.get("found")]
        names = ["Assassin", "Doppelganger", *set(unfound) - self.seen_into]
        names += [name for name, shape in shapes.items() if shape.secret]
        secret = re.compile("|".join([*names, rf"\b(STR|DEX|INT|WIS|CHA) {NPC_SCORE}\b"]))
        public = json.dumps([message["content"] for message in game.now.messages if not message["whisper"]])
        for seat in game.players:
            shown = screen.text(seat) + public
            found = secret.search(shown)
            assert not found, f"Secrets: {seat.name} can read {shown[max(0, found.start() - 80) : found.end() + 80]!r}"

    # 6. Undo of the last outcome gives back the world as it was.

    @staticmethod
    def _world(view):
        world = {"climbers": view.climbers, "questions": view.questions, "routes": view.routes, "harm": view.harm}
        world |= {
            "turns": view.turns,
            "hit points": view.hp,
            "slots": view.slots,
            "time": view.time,
            "items": view.items,
        }
        for token in view.tokens.values():
            items = sorted((item["name"], item["system"].get("quantity")) for item in token.actor["items"])
            world[token.name] = token.place, token.level, token.statuses, items
        return world

    def undo(self, step):
        """Undo a move or a press that came to one outcome. Returns whether there was one."""
        game = self.game
        known = {entry["id"] for entry in game.before.entries}
        new = [entry for entry in game.now.entries if entry["id"] not in known]
        simple = step.kind in ("drag", "shove", "lower", "press") and step.button.get("label") not in TAKING_BACK
        was = self._world(game.before)
        if not (simple and len(new) == 1 and screen.undo(game.t.gm, new[0])):
            return False
        game.say("gm undoes that")
        game.look()
        now = self._world(game.now)
        changed = {key: (was[key], now[key]) for key in was if was[key] != now[key]}
        assert not changed, f"Undo: these were, and are now: {changed}"
        return True
