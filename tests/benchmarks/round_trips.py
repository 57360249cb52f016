"""Piton, a bare echo and a stock server answer the same requests, taking turns so that noise falls on all alike."""

import asyncio
from statistics import mean, median

import psutil

from tests import workload
from tests.benchmarks.rig import actions, dial, encoded, frame, running, timed

WARM_UP = 200
COUNT = 3000
TURN = 50


def cpu_seconds(service):
    return sum(psutil.Process(service.process.pid).cpu_times()[:2])


async def race(services, texts):
    sockets = {name: await dial(service, greet=name == "piton") for name, service in services.items()}
    for socket in sockets.values():
        for text in texts[:WARM_UP]:
            await timed(socket, text)
    before = {name: cpu_seconds(service) for name, service in services.items()}
    times = {name: [] for name in services}
    for start in range(WARM_UP, len(texts), TURN):
        for name, socket in sockets.items():
            for text in texts[start : start + TURN]:
                seconds, failed = await timed(socket, text)
                assert not failed, text
                times[name].append(seconds)
    for socket in sockets.values():
        await socket.close()
    return times, {name: (cpu_seconds(services[name]) - before[name]) / len(times[name]) for name in services}


def measure():
    texts = actions(WARM_UP + COUNT)
    with running() as piton, running("echo") as echo, running("stock") as stock:
        times, cpu = asyncio.run(race({"piton": piton, "echo": echo, "stock": stock}, texts))
        pressed = [encoded(frame("act", params)) for params in workload.presses(WARM_UP + COUNT // 5)]
        presses = asyncio.run(race({"piton": piton, "echo": echo}, pressed))[0]
    return {
        "round_trip_vs_echo": round(median(times["piton"]) / median(times["echo"]), 2),
        "press_vs_echo": round(median(presses["piton"]) / median(presses["echo"]), 2),
        "throughput_vs_stock": round(cpu["stock"] / cpu["piton"], 1),
        "request_bytes": round(mean(map(len, texts))),
        **{f"{name}_round_trip_us": round(median(times[name]) * 1e6) for name in times},
        **{f"{name}_cpu_us": round(cpu[name] * 1e6) for name in cpu},
    }
