#!/usr/bin/env python3
"""Measures what taking turns gains, with and without them in one run and at equal trial time.

host: the spread of a round over server-suite on the real processor. guest: its spread, intervals and
costs in emulated guests. quickstart: the run of scripts/quickstart, emulated. planted, precision: how
often a known cost is found. agreement: a known cost in guests, also for a job that syncs to disk.
false-host, false-guest: verdicts on equal sides. passes, false-passes: the spread and the verdicts of
sides that cannot take turns, with each job in one stretch and in passes. All of it takes about two hours, and wants an idle
machine.
"""
import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

BUILT_PROGRAM = Path(__file__).resolve().parent.parent / "build/mitsuite"
PROGRAM = os.environ.get("MITSUITE_PROGRAM", str(BUILT_PROGRAM))
EMULATED = ["--via", "guest", "--accel", "tcg"]
WITHOUT_AND_WITH_TURNS: dict[str, list[str]] = {"without turns": ["--turn", "off"], "in turns": []}
# A user's command takes turns on the host only when asked.
HOST_TURNS = ["--turn", "20ms"]
COMPARISONS = 200

Row = dict[str, Any]


def mitsuite(*arguments: str) -> Any:
    done = subprocess.run([PROGRAM, *arguments, "--format", "json"], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{done.stderr}\nmitsuite {' '.join(arguments)} failed")
    return json.loads(done.stdout)


def calibrate(*arguments: str) -> list[Row]:
    rows = mitsuite("calibrate", "--quick", *arguments)["rows"]
    return [row for row in rows if row["test"] != "Summary"]


def cost(relative: float) -> float:
    return 100 * (1 - relative)


def cost_text(row: Row) -> str:
    low, high = row["interval"]
    return f"{cost(row['relative']):+.1f}% ({cost(high):+.1f} to {cost(low):+.1f})"


def half_width(row: Row) -> float:
    """Of the interval in logarithms, as a percentage."""
    low, high = row["interval"]
    return 50 * math.log(high / low)


def overlap(first: Row, second: Row) -> bool:
    lows, highs = zip(first["interval"], second["interval"])
    return bool(max(lows) <= min(highs))


def host_spread() -> None:
    arguments = ["server-suite", "--duration", "0.5", "--rounds", "6"]
    without, in_turns = (calibrate(*arguments, *turn) for turn in WITHOUT_AND_WITH_TURNS.values())
    for before, after in zip(without, in_turns):
        print(f"  {before['test']:56} {before['noise_percent']:5.1f}% {after['noise_percent']:5.1f}%")
    before_median, after_median = (statistics.median(row["noise_percent"] for row in rows)
                                   for rows in (without, in_turns))
    print(f"median spread of a round: {before_median:.1f}% without turns, {after_median:.1f}% in turns")


def quick_suite_in_guests(title: str, options: list[str]) -> list[Row]:
    """The primary tests, and last their summary."""
    rounds = 4
    t_quantile = 3.182  # For that many rounds.
    name = title.replace(" ", "-")
    start = time.monotonic()
    comparison = mitsuite("run", "server-suite", *EMULATED, "--quick", "--rounds", str(rounds),
                          "--machine", "demo", "--name", name, *options)
    minutes = (time.monotonic() - start) / 60
    rows = [row for row in comparison["rows"] if row["primary"]]
    summary = {**comparison["summaries"][0], "test": "Summary"}
    width = statistics.median(half_width(row) for row in rows)
    undecided = sum(row["verdict"] == "inconclusive" for row in rows)
    print(f"{title}: {minutes:.1f} min; median spread {width * math.sqrt(rounds) / t_quantile:.1f}%; "
          f"median interval ±{width:.0f}%, summary ±{half_width(summary):.1f}%; "
          f"{undecided} of {len(rows)} inconclusive", flush=True)
    return [*rows, summary]


def guest_spread() -> None:
    without, in_turns = (quick_suite_in_guests(title, turn)
                         for title, turn in WITHOUT_AND_WITH_TURNS.items())
    for before, after in zip(without, in_turns):
        remark = "" if overlap(before, after) else "the intervals do not overlap"
        print(f"  {before['test']:48} {cost_text(before):28} {cost_text(after):28} {remark}")


def quickstart() -> None:
    quick_suite_in_guests("quickstart", ["--skip", "gimp"])


def planted(line: str, work: int, percent: float) -> list[str]:
    """A command in which $work is so much larger on the second side that this costs `percent`."""
    more_work = round(work / (1 - percent / 100))
    choice = f"case $MITSUITE_CONFIGURATION in first|default) work={work};; *) work={more_work};; esac"
    return ["--command", f"{choice}; {line}"]


def run_to_precision(*arguments: str) -> list[Row]:
    """As calibrate, which has no --precision. This needs a machine with its default protections."""
    name = f"precision-{time.time_ns()}"
    rows = mitsuite("run", "--quick", "--via", "runtime", "--configs", "default,current",
                    "--precision", "1", "--name", name, *arguments)["rows"]
    return [{**row, "rounds": row["replicates"]} for row in rows]


def count_finds(title: str, runs: int, percent: float, arguments: list[str],
                measure: Callable[..., list[Row]] = calibrate) -> None:
    command = planted("hackbench -g 1 -l $work", 950, percent)
    rows = [measure(*command, "--trials", "2", *arguments)[0] for _ in range(runs)]
    found = sum(row["verdict"] == "slower" for row in rows)
    costs = [cost(row["relative"]) for row in rows]
    rounds = statistics.median(row["rounds"] for row in rows)
    print(f"a planted {percent}% {title}: found in {found} of {runs}, in a median of {rounds:g} rounds; "
          f"measured {statistics.median(costs):.1f}% ({min(costs):.1f}% to {max(costs):.1f}%)", flush=True)


def planted_costs() -> None:
    count_finds("without turns", 20, 5, ["--turn", "off"])
    count_finds("in turns", 20, 5, HOST_TURNS)


def planted_small_cost() -> None:
    count_finds("in turns with --precision 1", 3, 2, HOST_TURNS, run_to_precision)


def agreement() -> None:
    computing = planted("head -c ${work}M /dev/zero | sha256sum", 40, 20)
    # Both sides sync as much, so a wait that a pause hides would make the cost look larger.
    syncing = planted("dd if=/dev/zero of=$TMPDIR/f bs=4k count=400 oflag=dsync; "
                      "head -c ${work}M /dev/zero | sha256sum", 12, 50)
    for title, turn in WITHOUT_AND_WITH_TURNS.items():
        rows = calibrate(*EMULATED, *computing, *syncing, "--rounds", "6", *turn)
        print(f"in guests, {title}: a planted 20% is {cost_text(rows[0])}; "
              f"more computing beside the same syncing is {cost_text(rows[1])}", flush=True)


def verdict_counts(rows: list[Row]) -> str:
    verdicts = Counter(row["verdict"] for row in rows)
    return f"{verdicts['slower']} slower and {verdicts['faster']} faster in {len(rows)}"


def count_false_verdicts(title: str, arguments: list[str]) -> None:
    rows: list[Row] = []
    while len(rows) < COMPARISONS:
        rows = (rows + calibrate(*arguments))[:COMPARISONS]
        print(f"so far: {verdict_counts(rows)}", file=sys.stderr)
    print(f"false verdicts {title}: {verdict_counts(rows)}")
    # A bias would gather them in one test, or in one direction.
    for test in dict.fromkeys(row["test"] for row in rows):
        own = [row for row in rows if row["test"] == test]
        mean_cost = cost(statistics.geometric_mean(row["relative"] for row in own))
        print(f"  {test:56} {verdict_counts(own)}; mean cost {mean_cost:+.2f}%", flush=True)


def false_verdicts_on_host() -> None:
    count_false_verdicts("on the real processor", [
        "hackbench", "syscall", "osbench", "redis", "--duration", "0.1",
        "--set", "hackbench.mode=processes", "--set", "syscall.operation=context-switch",
        "--set", "osbench.operation=processes", "--set", "redis.command=set"])


def false_verdicts_in_guests() -> None:
    # Boots are slow, so each campaign makes 25 comparisons: five quick operations at five lengths.
    lengths = "100,110,120,130,140"
    count_false_verdicts("in emulated guests", [
        "syscall", "osbench", *EMULATED, "--rounds", "4", "--set", "osbench.operation=threads,processes",
        "--set", f"syscall.milliseconds={lengths}", "--set", f"osbench.milliseconds={lengths}"])


def passes_spread() -> None:
    jobs = ["nginx", "apache", "pgbench", "syscall", "--set", "pgbench.mode=read-only",
            "--set", "syscall.operation=context-switch"]
    # One long trial is one pass, so it shows what a visit gave when it finished one job after another.
    lengths = (["--trials", "1", "--duration", "4"], ["--trials", "4", "--duration", "1"])
    # The two alternate, since the machine's noise changes from one quarter of an hour to the next.
    batches = [[calibrate(*jobs, "--turn", "off", "--rounds", "4", *length) for length in lengths]
               for _ in range(2)]
    gains = []
    for job, row in enumerate(batches[0][0]):
        stretch, passes = (math.sqrt(statistics.mean(batch[arm][job]["noise_percent"] ** 2 for batch in batches))
                           for arm in (0, 1))
        gains.append(stretch / passes)
        print(f"  {row['test']:56} {stretch:5.1f}% in one stretch, {passes:5.1f}% in passes")
    print(f"passes make the median job's spread {statistics.median(gains):.2f} times narrower")


def false_verdicts_in_passes() -> None:
    lengths = "20,22,24,26,28"
    count_false_verdicts("in passes", [
        "syscall", "osbench", "--turn", "off", "--trials", "3", "--set", "osbench.operation=threads,processes",
        "--set", f"syscall.milliseconds={lengths}", "--set", f"osbench.milliseconds={lengths}"])


PARTS: dict[str, Callable[[], None]] = {
    "host": host_spread,
    "guest": guest_spread,
    "quickstart": quickstart,
    "planted": planted_costs,
    "precision": planted_small_cost,
    "agreement": agreement,
    "false-host": false_verdicts_on_host,
    "false-guest": false_verdicts_in_guests,
    "passes": passes_spread,
    "false-passes": false_verdicts_in_passes,
}


def run_parts(parts: dict[str, Callable[[], None]], description: str | None) -> None:
    parser = argparse.ArgumentParser(
        description=description, epilog="MITSUITE_PROGRAM names a program other than build/mitsuite.")
    parser.add_argument("--only", choices=parts, action="append", help="run this part; repeatable")
    parser.add_argument("--keep", metavar="FOLDER", help="store the results in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir="/var/tmp") as temporary:
        os.environ["MITSUITE_HOME"] = options.keep or temporary
        for part in options.only or parts:
            parts[part]()


if __name__ == "__main__":
    run_parts(PARTS, __doc__)
