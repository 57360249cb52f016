"""Messages that ask for too much, or for all that is allowed. Tests check the answers; a benchmark times them."""

import resource
import sys
from copy import deepcopy

from piton_engine.protocol.limits import MAX_CONTAINERS
from piton_rules.limits import MAX_BYTES
from tests import workload
from tests.client import encoded, frame, hello

MEMORY_CAP = 512 * 2**20


def cap_memory():
    if sys.platform == "linux":  # macOS does not honour this limit.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def _act(method="act", **action):
    params = workload.cliff(dice=())
    params["action"] |= action
    return frame(method, params)


def _filled(message, filler, times=None):
    """Repeat some JSON in place of "FILL", by default until the message is as big as one may be."""
    text = encoded(message)
    times = times or (MAX_BYTES - len(text)) // (len(filler) + 1)
    return text.replace('"FILL"', ",".join([filler] * times))


def _crowd(method, size, top=30, rules="in-six", **action):
    message = _act(method, tokens=[f"t{n}" for n in range(size)], gm=True, **action)
    params = message["params"]
    situation = params["situation"]
    climber = deepcopy(situation["state"]["climbers"]["climber"])
    course, angle = climber["trip"]["course"], "ceiling" if rules == "in-six" else "wall"
    course["face"], course["feet"], course["end"]["elevation"] = {"rules": rules, "angle": angle, "top": top}, top, top
    situation["regions"]["route"]["climb"] = course["face"]
    for table, entry in [
        (situation["tokens"], situation["tokens"].pop("climber")),
        (situation["state"]["climbers"], situation["state"]["climbers"].pop("climber") and climber),
        (params["sheets"], params["sheets"].pop("climber")),
    ]:
        table |= dict.fromkeys(params["action"]["tokens"], entry)
    return encoded(message)


def refused():
    """Each message that is past a limit, with words that its refusal must hold."""
    path = _act(kind="moved", moves=[{"token": "climber", "spots": ["FILL"]}])
    strangers = encoded(_act(FILL=0)).replace('"FILL":0', '"FILL"')
    sheet = _act()
    sheet["params"]["sheets"]["climber"]["values"]["con"] = 1001
    return {
        "too big": (encoded(_act(question="x" * MAX_BYTES)), "1 MiB"),
        "too deep": (encoded(_act(form="FILL")).replace('"FILL"', "[" * 30 + "]" * 30), "32 levels"),
        "far too deep": (encoded(_act(form="FILL")).replace('"FILL"', "[" * 400_000 + "]" * 400_000), "32 levels"),
        "too far": (encoded(_act(kind="fall", gm=True, form={"distance": "100001"})), "100,000 ft"),
        "too many tokens": (_filled(_act(tokens=["FILL"]), '"a"'), "limit of 100 "),
        "too many modifiers": (encoded(_act(form={"custom.climber": "a+1," * 51})), "limit of 50"),
        "too high a score": (encoded(sheet), "1,000"),
        "nothing but mistakes": (_filled(path, "0"), "spots.0: must be an object"),
        "too many lists": (_filled(path, "[]"), "limit of 80,000"),
        "nothing but lists": (_filled(path, "[0,0,0,0,0]", MAX_CONTAINERS - 100), "spots.0: must be an object"),
        "nothing but objects": (_filled(path, '{"":0,"":0}', MAX_CONTAINERS - 100), "spots.0."),
        "nothing but strangers": (strangers.replace('"FILL"', ",".join(f'"{n:x}":0' for n in range(95_000))), "known"),
        "a mistake at the very end": (
            _filled(path, '{"x":0,"y":0}', 70_000).replace('{"x":0,"y":0}]}]', '{"x":0}]}]'),
            "spots.69999.y: is missing",
        ),
    }


def allowed():
    """Each message that is as heavy as the limits allow."""
    path = _act(kind="moved", moves=[{"token": "climber", "spots": ["FILL"]}])
    return {
        "the longest path": _filled(path, '{"x":0,"y":0}'),
        "the longest fall of the biggest party": _crowd("act", 100, kind="fall", form={"distance": "100000"}),
        "the longest run of checks of a small party": _crowd("act", 3, 100_000, "progress", option="keep"),
        "the longest run of checks of the biggest party": _crowd("act", 100, 100_000, "progress", option="keep"),
        "the longest odds of a run of checks": _crowd("offer", 100, 5000, "progress", kind="open"),
        "the biggest party's climb": _crowd("act", 100, option="double"),
        "the biggest party's longest odds": _crowd("offer", 100, top=5000, kind="open"),
        "the biggest house rules": _filled(hello(house={"overlay": {"in_six": {"escapes": ["FILL"]}}}), '"a"'),
    }
