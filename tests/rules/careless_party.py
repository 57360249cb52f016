"""Careless play by a party with ropes, a mule and a giant. Each outcome is held to books that are kept here."""

from collections import Counter
from dataclasses import replace

import pytest

from piton_engine.house.accept import accept
from piton_engine.house.presets import presets
from piton_rules.model.character import Gear, Morale
from piton_rules.model.place import Passage
from piton_rules.model.situation import Earlier
from piton_rules.text.errors import RefusedError
from tests.rules.careless import COLUMNS, ROWS, Careless
from tests.rules.world import SIZE

ROPE, PITONS = Gear("rope", "Rope (30 ft)", count=2), Gear("piton", "Piton", count=6)
KIT, TORCH = Gear("kit", "Climber's Kit"), Gear("torch", "Torch", lit=True)
BELAY_DROP = 10
OLD_KINDS = {"wave", "cancel", "jump", "plunge", "help", "end", "retreat", "turn-round", "carry", "ride", "repair"}
TICKS = {"roped", "pitons", "fix_rope", "give_rope", "inverted"}


def tick_of(name):
    """A field's name without its token."""
    return name.split(".")[0] if name.split(".")[0] in TICKS else name.split(".", 2)[-1]


class CarelessParty(Careless):
    """`reached` counts each kind of action that did something, and each kind of result."""

    rule_sets = ("in-six", "progress", "skill")

    def __init__(self, seed):
        super().__init__(seed)
        world, random = self.world, self.random
        settings = replace(world.situation.settings, clock=True, falls=random.choice(["auto"] * 3 + ["ask"]))
        if settings.rules == "skill":
            world.pack = accept(presets()[random.choice(["dnd5e", "pf2e"])].overlay).pack
        world.change(settings=settings)
        world.region("sump", 0, -1, 3, 1, passage=Passage("crawl", flooded=True))
        level = world.situation.tokens["a"].at.level
        self.sizes |= {"mule": random.choice([1, 2]), "giant": 2}
        world.token("mule", 1, 2, level=level, hp=None, squares=self.sizes["mule"], handless=True)
        world.token("giant", 1, 4, level=level, hp=None, squares=2, npc=True, size=1, morale=Morale(2, 6, 7))
        self.sheet("a", gear=(ROPE, PITONS, TORCH))
        self.sheet("b", gear=(ROPE, KIT))
        self.reached, self.kept, self.play = Counter(), {}, world.act
        world.act = self.act

    def sheet(self, token, **facts):
        self.world.characters[token] = replace(self.world.characters[token], **facts)

    # The books

    def act(self, kind, *tokens, **details):
        before = self.world.situation
        outcome = self.play(kind, *tokens, **{"seed": self.random.getrandbits(32), **details})
        self.reached.update([kind] * bool(outcome.cards) + [f"result:{one.kind}" for one in outcome.results])
        self.reached.update(f"condition:{one.condition}" for one in outcome.statuses if one.active)
        self.reached["clock"] += bool(outcome.seconds)
        assert outcome.seconds >= 0, "The clock went back"
        assert not (outcome.seconds and before.combat), "The clock moved in combat"
        self.count_gear(outcome, before.state, details.get("form", {}))
        self.count_harm(outcome, before)
        return outcome

    def add_gear(self, token, item, count):
        gear = {one.id: one for one in self.world.characters[token].gear}
        count += gear[item.id].count if item.id in gear else 0
        assert count >= 0, f"{token} lost a {item.name} that it did not have"
        gear[item.id] = replace(item, count=count)
        self.sheet(token, gear=tuple(one for one in gear.values() if one.count))

    def count_gear(self, outcome, before, form):
        """What leaves a sheet is on the scene until it is back on one. Only a piton that is driven is used up."""
        state, items = self.world.state, {one.id: one for one in (ROPE, PITONS, KIT, TORCH)}
        for loss in outcome.losses:
            self.add_gear(loss.token, items[loss.item], -1)
            self.kept |= {loss.kept: items[loss.item]} if loss.kept else {}
        for gain in outcome.gains:
            self.add_gear(gain.token, self.kept.pop(gain.kept), 1)
        assert state.items.keys() == self.kept.keys(), "Gear was made or lost"
        had = {key: len(route.pitons) for key, route in before.routes.items()}
        driven = sum(max(0, len(route.pitons) - had.get(key, 0)) for key, route in state.routes.items())
        spent = [loss.item for loss in outcome.losses if not loss.kept]
        overruled = form.get("overrule")
        assert spent == ["piton"] * driven or (overruled and not spent), f"{driven} pitons took {spent}"

    def count_harm(self, outcome, before):
        """A rope stops a fall short, and whoever is landed on takes a share of a fall."""
        of = lambda *kinds: [one for one in outcome.results if one.kind in kinds]  # noqa: E731
        told, dealt = Counter(), Counter()
        for result in of("fall", "caught", "landed-on"):
            told[result.token] += result.values["damage"]
        for damage in outcome.damage:
            dealt[damage.token] += damage.amount
        passed_on = any(one.trip and one.trip.shared for one in before.state.climbers.values())
        if not (before.state.questions or passed_on or any(one.values.get("rows") for one in outcome.results)):
            assert dealt == told, "Damage comes of no fall"
        assert of("fall") or not of("landed-on"), "Somebody is landed on by nobody"
        fallers = {one.token for one in of("fall") if one.values["feet"]}
        assert not fallers & {one.token for one in of("landed-on")}, "A faller is landed on"
        assert all(one.values["feet"] <= BELAY_DROP + 0.1 for one in of("belay")), "A belay let somebody drop too far"

    # The steps

    def looking(self, token):
        """The dialog of a token, or of all who are near it. Looking for gaps is slow, and so is not always done."""
        world, random = self.world, self.random
        near = [
            one
            for one in self.sizes
            if max(abs(a - b) for a, b in zip(world.at(one), world.at(token), strict=True)) <= 2
        ]
        party = [token, *[one for one in near if one not in (token, "giant")]] if random.random() < 0.25 else [token]
        world.change(targets=random.choice([(), (), (), ("giant",), (random.choice(near),)]))
        gm = "giant" in party or random.random() < 0.6
        return party, gm, world.offer(*party, gm=gm)

    def use(self, token):
        """Press a button of a dialog that was just opened. It must work, unless it is refused and not overruled."""
        world, random = self.world, self.random
        world.looks_for_gaps = random.random() < 0.3
        party, gm, offer = self.looking(token)
        described = offer.title == "Climb" or any(field.name == "top" for field in offer.fields)
        buttons = [one for one in offer.buttons if one.kind not in ("", "climber-form") and "spot:" not in one.option]
        buttons = [one for one in buttons if not (described and one.kind == "go")]
        if buttons:
            weights = [
                1 if one.kind in OLD_KINDS else 12 / (1 + self.reached[one.kind] * (not one.main)) for one in buttons
            ]
            [button] = random.choices(buttons, weights)
            ticks = [one.name for one in offer.fields if one.type == "check" and tick_of(one.name) in TICKS]
            form = {name: True for name in ticks if random.random() < 0.4}
            details = {"option": button.option, "gm": gm, "form": form | {"overrule": bool(button.refused)}}
            self.story.append((party, world.at(token), button.kind, details, world.situation.targets))
            if button.refused and not gm:
                with pytest.raises(RefusedError):
                    world.act(button.kind, *party, **details)
            else:
                self.must_work(button, party, details)
                self.reached.update([f"tick:{tick_of(name)}" for name in form] + ["overrule"] * bool(button.refused))
        world.looks_for_gaps = False
        world.change(targets=())

    def must_work(self, button, party, details):
        try:
            self.world.act(button.kind, *party, **details)
        except RefusedError as error:
            if len(details["form"]) == 1:  # A tick may take away the button that was there without it.
                pytest.fail(f"{button.label} was offered, and is refused: {error}")

    def use_near_a_climb(self, token):
        climbers = [one for one in self.sizes if self.world.trip(one)]
        climbers += [route for one in climbers if (route := self.world.trip(one).course.route) in self.sizes]
        self.use(self.random.choice(climbers or [token]))

    def join(self, token):
        """Put a token on the ground beside another, so that there is somebody to belay, haul or land on."""
        world, other = self.world, self.random.choice(list(self.sizes))
        trip = world.trip(other)
        spot = self.random.choice([trip.course.back, trip.course.end]) if trip else world.situation.tokens[other].at
        to = round(spot.x / SIZE), round(spot.y / SIZE) + self.random.choice([-1, 0, 1]), spot.elevation
        squares = range(self.sizes[token])
        under = [self.floors(to[0] + x + 0.5, to[1] + y + 0.5, to[0] + 0.5) for x in squares for y in squares]
        if not world.trip(token) and all(rock == to[2] and "stairs" not in drawn for rock, _floors, drawn in under):
            self.story.append((token, world.at(token), to, "joins"))
            world.move({token: to}, "api", "displace")

    def leap(self, token):
        """Drag with Jump, or with the Shove key."""
        world, (column, row, _height) = self.world, self.world.at(token)
        to = column + self.random.choice([-3, -2, 1, 2, 3, 4]), row
        method, action = self.random.choice([("pushed", "walk"), ("dragging", "jump")])
        if 0 <= to[0] <= COLUMNS and 0 <= row <= ROWS and (method == "pushed" or not world.trip(token)):
            self.story.append((token, world.at(token), to, method, action))
            self.reached[method] += bool(world.move({token: to}, method, action).cards)

    def dive(self, token):
        if self.sizes[token] == 1 and not self.world.trip(token) and not self.painted:
            self.story.append((token, "dives"))
            self.world.move({token: (0, -2, 0)}, "api", "displace")
            self.world.move({token: (3, -1)})

    def knock_out(self, token):
        """Or bring round."""
        out = [one for one in self.sizes if self.world.characters[one].postures]
        token = self.random.choice([token, *out * 2])
        self.story.append((token, "comes round" if token in out else "is knocked out"))
        self.sheet(token, postures={} if token in out else {"unconscious": "out"})
        if token not in out:
            self.world.act("changed", token, option="unconscious")

    def happen(self, token):
        token = self.random.choice([one for one in self.sizes if self.world.trip(one)] or [token])
        kind, details = self.random.choice([
            ("jolted", {"form": {"lost": 10, "most": 20}}), ("jolted", {"option": "prone"}),
            ("use-item", {"option": "Torch"}), ("morale", {}),
        ])  # fmt: skip
        self.story.append((token, kind, details))
        self.world.act(kind, token, **details)

    def answer(self, _token):
        for key, question in list(self.world.state.questions.items())[:1]:
            button = self.random.choice(question.buttons)
            if (question.kind, button.option) not in (("fall", "no"), ("height", "no")):  # These let a token stay.
                self.story.append((question.token, question.kind, button.option))
                self.world.act("answer", question.token, question=key, option=button.option)
                self.reached[f"answer:{question.kind}"] += 1

    def press(self, token):
        """Old buttons may be pressed, unless one would leave a token where it is."""
        if not any(one.kind == "fall" for one in self.world.state.questions.values()):
            super().press(token)

    def resize(self, token):
        world, before = self.world, self.world.facts()
        self.sizes[token] = size = 1 if self.sizes[token] > 1 else 2
        self.story.append((token, "resized", size))
        grown = replace(world.situation.tokens[token], width=size * SIZE, height=size * SIZE, points=size**2)
        world.change(tokens=world.situation.tokens | {token: grown}, earlier=Earlier(before.tokens, before.regions))
        if trip := world.trip(token):  # The module lays a course over the map afresh for each request.
            back, end, *path = (
                world.covered(token, one) for one in (trip.course.back, trip.course.end, *trip.course.path)
            )
            onward = tuple(world.covered(token, one) for one in trip.course.onward)
            course = replace(trip.course, back=back, end=end, path=tuple(path), onward=onward)
            trip = replace(trip, course=course, behind=trip.behind and world.covered(token, trip.behind))
            climbers = world.state.climbers | {token: replace(world.state.climbers[token], trip=trip)}
            world.change(state=replace(world.state, climbers=climbers))
        world.act("edited", token, option="token")
        world.change(earlier=None)

    def fight(self, token):
        world = self.world
        if world.situation.combat and self.random.random() < 0.2:
            self.story.append("peace")
            tokens = {key: replace(one, fighting=False) for key, one in world.situation.tokens.items()}
            world.change(combat=None, tokens=tokens, time=world.situation.time + 60)
        else:
            super().fight(token)
        world.act("turn")

    def steps(self):
        usual = [self.drag] * 6 + [self.use] * 8 + [self.use_near_a_climb] * 6 + [self.join, self.leap] * 3
        usual += [self.answer] * 6 * bool(self.world.state.questions) + [self.fight] * 4 * bool(
            self.world.situation.combat
        )
        rare = [self.press, self.edit, self.fight, self.teleport, self.knock_out, self.happen]
        return (usual + rare) * 2 + [self.dive, self.resize]
