#!/usr/bin/env python3
"""Measures mitsuite's own speed, beside its peers where they are at hand.

reading: compare and merge of a large study. growth: compare with ten times the machines, and with
ten times the rounds, in every format; the exit status is 1 if one takes over 12 times as long.
harness: the overhead of a trial. visit: the share of a server-suite visit that goes to trials,
which needs that suite's tools and takes some minutes.
"""
import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from make_study import Study, study_text

BUILT_PROGRAM = Path(__file__).resolve().parent.parent / "build/mitsuite"
PROGRAM = os.environ.get("MITSUITE_PROGRAM", str(BUILT_PROGRAM))
PARTS = ["reading", "growth", "harness", "visit"]
MOST_GROWTH = 12


@dataclass
class Usage:
    wall: float
    cpu: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s of CPU, {self.mebibytes:.0f} MiB"


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(argv: list[str]) -> Usage:
    # Memory through time(1): a child of this process would start out with its peak memory.
    # Processor time through getrusage(2): time(1) rounds it to 10 ms.
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["/usr/bin/time", "--output", report.name, "--format", "%M", *argv]
        cpu_before = cpu_of_children()
        start = time.monotonic()
        subprocess.run(timed, input=b"n\n", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                       check=True)
        wall = time.monotonic() - start
        kibibytes = float(report.read())
    return Usage(wall, cpu_of_children() - cpu_before, kibibytes / 1024)


def best(*commands: list[str]) -> list[Usage]:
    """Each command's run with the least CPU time, of five in alternation."""
    rounds = [[run_once(argv) for argv in commands] for _ in range(5)]
    by_command: list[list[Usage]] = [list(runs) for runs in zip(*rounds)]
    return [min(runs, key=lambda usage: usage.cpu) for runs in by_command]


def mean_cpu(small: list[str], large: list[str]) -> tuple[float, float]:
    """The small command runs ten times around each large one, so that both meet the same noise.

    The best of a few runs would not do: a short run fits into a quiet moment, and a long one does not.
    """
    small_times: list[float] = []
    large_times: list[float] = []
    for _ in range(3):
        small_times += [run_once(small).cpu for _ in range(5)]
        large_times.append(run_once(large).cpu)
        small_times += [run_once(small).cpu for _ in range(5)]
    return statistics.mean(small_times), statistics.mean(large_times)


def harness_per_trial() -> None:
    trials = 500
    ours = run_once([PROGRAM, "run", "--quick", "--command", "true", "--trials", str(trials)])
    print(f"time per trial of `true`, the journal's sync included: {1000 * ours.wall / trials:.1f} ms")
    if shutil.which("hyperfine"):
        peer = run_once(["hyperfine", "--runs", str(trials), "--shell=none", "sh -c true"])
        print(f"  hyperfine: {1000 * peer.wall / trials:.1f} ms")


def harness_during_trial(folder: Path) -> None:
    """The command's parent serves the visit, and its grandparent runs the campaign."""
    files = "/proc/$PPID/status /proc/$(cut -d' ' -f4 /proc/$PPID/stat)/status"
    probe = f"grep -hE '^(VmRSS|voluntary)' {files}"
    line = f"sleep 1; {probe} >{folder}/before; sleep 10; {probe} >{folder}/after"
    subprocess.run([PROGRAM, "run", "--name", "idle", "--quick", "--trials", "1", "--command", line],
                   capture_output=True, check=True)

    def total(moment: str, field: str) -> int:
        rows = [row.split() for row in (folder / moment).read_text().splitlines()]
        return sum(int(row[1]) for row in rows if row[0].startswith(field))

    wake_ups = total("after", "voluntary") - total("before", "voluntary")
    print(f"during a trial of 10 s: {wake_ups} wake-ups, "
          f"{total('after', 'VmRSS') / 1024:.0f} MiB in two processes")


def share_in_trials(folder: Path) -> None:
    """One visit as a default run makes it. Its warm-up is taken to last as long as one of its two trials."""
    visit = run_once([PROGRAM, "run", "server-suite", "--trials", "2"])
    composite = (folder / "results/server-suite/composite.xml").read_text()
    entries = [json.loads(text.partition("</JSON>")[0])["mitsuite"] for text in composite.split("<JSON>")[2:]]
    timed = sum(trial["seconds"] for entry in entries if entry["test"]["primary"] for trial in entry["samples"][0]["trials"])
    print(f"server-suite, one visit with its preparation: {visit.wall:.0f} s, {150 * timed / visit.wall:.0f}% in trials and warm-ups")


def write_study(path: Path, study: Study) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(study_text(study, path.suffix.removeprefix(".")))
    return str(path)


def reading(folder: Path, wrapper: str | None) -> None:
    def study(name: str, tests: int) -> str:
        path = folder / "test-results" / name / "composite.xml"
        return write_study(path, Study(tests=tests, prefix=name))

    a, b, big_a, big_b = study("a", 2000), study("b", 2000), study("c", 20000), study("d", 20000)
    output = ["-o", str(folder / "merged.xml")]
    for name, ours, larger, theirs in (
        ("compare", [a], [big_a], ["result-file-to-text", "a"]),
        ("merge", [a, b, *output], [big_a, big_b, *output], ["merge-results", "a", "b"]),
    ):
        commands = [[PROGRAM, name, *ours], [PROGRAM, name, *larger]]
        if wrapper:
            commands.append([wrapper, str(folder), *theirs])
        small, large, *peer = best(*commands)
        print(f"{name}, 2000 tests: {small}")
        print(f"  20000 tests: {large.cpu / small.cpu:.1f} times the time, "
              f"{large.mebibytes / small.mebibytes:.1f} times the memory")
        if peer:
            print(f"  Phoronix: {peer[0]}; {peer[0].cpu / small.cpu:.1f} times the time")


def growth(folder: Path) -> bool:
    """Whether every ratio is within MOST_GROWTH."""
    machines = Study(machines=400), Study(machines=4000)
    rounds = Study(machines=1, rounds=960), Study(machines=1, rounds=9600)
    ratios = []
    for title, file_type, (small_study, large_study) in (
        ("400 to 4000 machines", "xml", machines),
        ("400 to 4000 machines", "csv", machines),
        ("960 to 9600 rounds", "csv", rounds),
    ):
        small_file = write_study(folder / f"small.{file_type}", small_study)
        large_file = write_study(folder / f"large.{file_type}", large_study)
        print(f"compare, {title}, from {file_type}:")
        for output_format in ("table", "markdown", "json", "csv", "html"):
            compare = [PROGRAM, "compare", "--format", output_format]
            small, large = mean_cpu([*compare, small_file], [*compare, large_file])
            ratios.append(large / small)
            print(f"  {output_format:8} {small:.3f} s to {large:.3f} s: "
                  f"{ratios[-1]:.1f} times the time", flush=True)
    return max(ratios) <= MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="MITSUITE_PROGRAM names a program other than build/mitsuite.")
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part; repeatable")
    parser.add_argument("--phoronix", metavar="WRAPPER",
                        help="runs the Phoronix client as `WRAPPER USER_FOLDER VERB ARGUMENT...`")
    options = parser.parse_args()
    parts = options.only or PARTS
    grows_in_proportion = True
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        os.environ["MITSUITE_HOME"] = name
        if "reading" in parts:
            reading(folder / "peer", options.phoronix)
        if "growth" in parts:
            grows_in_proportion = growth(folder / "growth")
        if "harness" in parts:
            harness_per_trial()
            harness_during_trial(folder)
        if "visit" in parts:
            share_in_trials(folder)
    if not grows_in_proportion:
        sys.exit(f"Ten times the input took more than {MOST_GROWTH} times as long.")


if __name__ == "__main__":
    main()
