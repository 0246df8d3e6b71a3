#!/usr/bin/env python3
"""Measures mitsuite's own speed, beside its peers where they are at hand.

usage: scripts/bench.py MAKE_STUDY [PHORONIX_WRAPPER]

MAKE_STUDY prints a Phoronix result with as many tests as its argument says. PHORONIX_WRAPPER runs the Phoronix
client as `WRAPPER USER_FOLDER VERB ARGUMENT...`.
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROGRAM = str(Path(__file__).resolve().parent.parent / "build/mitsuite")


@dataclass
class Usage:
    wall: float
    cpu: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s of CPU, {self.mebibytes:.0f} MiB"


def run_once(argv: list[str]) -> Usage:
    # Through time(1): a child of this process would start out with its peak memory.
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.monotonic()
        subprocess.run(["/usr/bin/time", "--output", report.name, "--format", "%U %S %M", *argv], input=b"n\n",
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        wall = time.monotonic() - start
        user, system, kibibytes = map(float, report.read().split())
    return Usage(wall, user + system, kibibytes / 1024)


def best(*commands: list[str]) -> list[Usage]:
    """Each command's run with the least CPU time, of five in alternation."""
    rounds = [[run_once(argv) for argv in commands] for _ in range(5)]
    by_command: list[list[Usage]] = [list(runs) for runs in zip(*rounds)]
    return [min(runs, key=lambda usage: usage.cpu) for runs in by_command]


def harness_per_trial() -> None:
    trials = 500
    ours = run_once([PROGRAM, "run", "--quick", "--command", "true", "--trials", str(trials)])
    print(f"time per trial of `true`, the journal's sync included: {1000 * ours.wall / trials:.1f} ms")
    if shutil.which("hyperfine"):
        peer = run_once(["hyperfine", "--runs", str(trials), "--shell=none", "sh -c true"])
        print(f"  hyperfine: {1000 * peer.wall / trials:.1f} ms")


def harness_during_trial(folder: Path) -> None:
    probe = "cat /proc/$PPID/schedstat; grep -E 'VmRSS|^voluntary' /proc/$PPID/status"
    subprocess.run([PROGRAM, "run", "--name", "idle", "--quick", "--trials", "1", "--command",
                    f"{{ sleep 1; {probe}; sleep 10; {probe}; }} >{folder}/probe"], capture_output=True, check=True)
    lines = [line.split() for line in (folder / "probe").read_text().splitlines()]
    print(f"during a trial of 10 s: {(int(lines[3][0]) - int(lines[0][0])) / 1e8:.3f}% of a core, "
          f"{int(lines[5][1]) - int(lines[2][1])} wake-ups, {int(lines[4][1]) / 1024:.0f} MiB")


def share_in_trials(folder: Path) -> None:
    """One visit as a default run makes it. Its warm-up is taken to last as long as one of its two trials."""
    visit = run_once([PROGRAM, "run", "server-suite", "--trials", "2"])
    composite = (folder / "results/server-suite/composite.xml").read_text()
    entries = [json.loads(text.partition("</JSON>")[0])["mitsuite"] for text in composite.split("<JSON>")[2:]]
    timed = sum(trial["seconds"] for entry in entries if entry["test"]["primary"] for trial in entry["samples"][0]["trials"])
    print(f"server-suite, one visit with its preparation: {visit.wall:.0f} s, {150 * timed / visit.wall:.0f}% in trials and warm-ups")


def reading(folder: Path, make_study: str, wrapper: str) -> None:
    def study(name: str, tests: int) -> str:
        path = folder / "test-results" / name / "composite.xml"
        path.parent.mkdir(parents=True)
        text = subprocess.run([make_study, str(tests)], capture_output=True, text=True, check=True).stdout
        path.write_text(text.replace("<Identifier>m", f"<Identifier>{name}"))
        return str(path)

    a, b, big_a, big_b = study("a", 2000), study("b", 2000), study("c", 20000), study("d", 20000)
    merged = str(folder / "merged.xml")
    for name, ours, larger, theirs in (
        ("compare", [PROGRAM, "compare", a], [PROGRAM, "compare", big_a], ["result-file-to-text", "a"]),
        ("merge", [PROGRAM, "merge", a, b, "-o", merged], [PROGRAM, "merge", big_a, big_b, "-o", merged], ["merge-results", "a", "b"]),
    ):
        small, large, *peer = best(ours, larger, *([[wrapper, str(folder), *theirs]] if wrapper else []))
        print(f"{name}, 2000 tests: {small}")
        print(f"  20000 tests: {large.cpu / small.cpu:.1f} times the time, {large.mebibytes / small.mebibytes:.1f} times the memory")
        if peer:
            print(f"  Phoronix: {peer[0]}; {peer[0].cpu / small.cpu:.1f} times the time")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        os.environ["MITSUITE_HOME"] = name
        reading(folder / "peer", sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "")
        harness_per_trial()
        harness_during_trial(folder)
        share_in_trials(folder)


if __name__ == "__main__":
    main()
