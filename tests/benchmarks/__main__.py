"""`make bench`. ARGS may name some of the parts. The last line is every figure as one JSON object."""

import json
import operator
import sys
from importlib import import_module

IN_THE_BROWSER = ("browser", "party", "written", "actions", "built_in")
PARTS = ("round_trips", "stages", "dice", "odds", "tables", "door", "start", *IN_THE_BROWSER)
RELATIONS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}
TARGETS = {
    "round_trip_vs_echo": ("at most", 2.5),
    "throughput_vs_stock": ("at least", 3),
    "dice_vs_d20": ("at least", 3),
    "odds_vs_icepool": ("at least", 20),
    "tables_p99_ms": ("under", 20),
    "tables_errors": ("at most", 0),
    "tables_memory_mb": ("under", 150),
    "slowest_refusal_ms": ("under", 1000),
    "longest_hold_up_ms": ("at most", 50),
    "service_start_s": ("under", 0.5),
    "fall_command_s": ("under", 0.5),
}


def main():
    figures = {}
    for part in sys.argv[1:] or PARTS:
        module = import_module(f"tests.benchmarks.{part}")
        print(module.__doc__.splitlines()[0], flush=True)
        for key, value in module.measure().items():
            figures[key], verdict = value, ""
            if target := (TARGETS | getattr(module, "TARGETS", {})).get(key):
                verdict = f"{'met' if RELATIONS[target[0]](value, target[1]) else 'MISSED'}: {target[0]} {target[1]}"
            print(f"  {key:32}{value!s:>10}  {verdict}".rstrip(), flush=True)
    print(json.dumps(figures))


main()
