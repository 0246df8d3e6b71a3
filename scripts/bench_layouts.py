#!/usr/bin/env python3
"""Measures the built-in servers on one core and on the whole machine, in one run.

ssbd: their costs and intervals on the real processor, with sides that take no turns, from six rounds
of 30 s a visit. equal: the same for two equal sides, which any machine can run. guest: their costs in
emulated guests. false: verdicts on equal sides, on one core. All of it takes about 45 minutes, and wants
an idle machine.
"""
import time
from collections.abc import Callable

from bench_turns import EMULATED, count_false_verdicts, cost_text, half_width, mitsuite, run_parts

LAYOUTS = ["one-core", "whole-machine"]
SERVERS = ["redis", "nginx", "apache", "pgbench"]
SSBD_SIDES = ["--via", "runtime", "--configs", "default,ssbd"]
EQUAL_SIDES = ["--via", "runtime", "--configs", "default,current"]


def print_layout(title: str, layout: str, arguments: list[str]) -> float:
    """Gives the half width of the summary's interval."""
    start = time.monotonic()
    report = mitsuite("run", *SERVERS, "--layout", layout, "--name", f"{title}-{layout}", *arguments)
    summary = report["summaries"][0]
    visit_seconds = (time.monotonic() - start) / (2 * summary["replicates"])
    print(f"{title}, {layout}: {cost_text(summary)}, which is ±{half_width(summary):.1f}%; "
          f"{visit_seconds:.0f} s a visit")
    for row in report["rows"]:
        if row["primary"]:
            print(f"  {row['test']:64} {cost_text(row)}", flush=True)
    return half_width(summary)


def compare_layouts(title: str, sides: list[str]) -> None:
    arguments = [*sides, "--turn", "off", "--rounds", "6", "--trials", "4", "--duration", "1",
                 "--set", "redis.requests=60000"]
    one_core, whole_machine = (print_layout(title, layout, arguments) for layout in LAYOUTS)
    print(f"one core is {whole_machine / one_core:.1f} times narrower", flush=True)


def guests() -> None:
    for layout in LAYOUTS:
        print_layout("guest", layout, [*EMULATED, "--quick", "--rounds", "4"])


def false_verdicts() -> None:
    count_false_verdicts("on one core", [
        "redis", "--turn", "off", "--rounds", "6", "--set", "redis.command=get,set,lpush,lpop,sadd",
        "--set", "redis.requests=2000,2500,3000,3500"])


PARTS: dict[str, Callable[[], None]] = {
    "ssbd": lambda: compare_layouts("ssbd", SSBD_SIDES),
    "equal": lambda: compare_layouts("equal", EQUAL_SIDES),
    "guest": guests,
    "false": false_verdicts,
}


if __name__ == "__main__":
    run_parts(PARTS, __doc__)
