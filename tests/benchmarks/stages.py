"""Where one action's time goes inside the service."""

from statistics import median
from time import perf_counter

from pydantic import TypeAdapter

from piton_engine.packs import core_pack
from piton_engine.parsing import read_call
from piton_engine.play_methods import Characters
from piton_engine.sheets.catalog import profile_for
from piton_rules import play
from piton_rules.model.outcome import Outcome
from tests.benchmarks.rig import actions


def measure():
    pack, profile, laps = core_pack(), profile_for("dnd5e"), []
    writer = TypeAdapter(Outcome).serializer
    for data in [text.encode() for text in actions(2000)]:
        start = perf_counter()
        call = read_call(data)
        parsed = perf_counter()
        request = call.params
        characters = Characters(profile, request.sheets)
        characters.get(request.action.tokens[0])
        read = perf_counter()
        outcome = play.act(pack, request.situation, characters, request.action, request.dice)
        played = perf_counter()
        writer.to_json(outcome)
        laps.append((parsed - start, read - parsed, played - read, perf_counter() - played))
    stages = zip(("parse", "sheet", "rules", "write"), zip(*laps, strict=True), strict=True)
    return {f"{stage}_us": round(median(seconds) * 1e6) for stage, seconds in stages}
