#!/usr/bin/env python3
"""Compares a real workload with itself many times, and counts the verdicts that call it slower or faster.

usage: scripts/false_verdicts.py [COMPARISONS]

Each comparison is made twice with 12 trials a side: in six alternating rounds, and the usual way, with all of A before
all of B and a t-test over the trials. Then one side is given a ninth more work, which is a cost of 10%.
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PROGRAM = str(Path(__file__).resolve().parent.parent / "build/mitsuite")
TARGETS = [["hackbench", "--only", "processes", "--set", "hackbench.loops=50"],
           ["syscall", "--only", "context", "--duration", "0.05"],
           ["osbench", "--only", "processes", "--duration", "0.05"],
           ["redis", "--only", "SET", "--set", "redis.requests=5000"]]


def mitsuite(*arguments: str) -> Any:
    done = subprocess.run([PROGRAM, *arguments, "--format", "json"], capture_output=True, text=True, check=True)
    return json.loads(done.stdout)["rows"][0]


def wrong_in_rounds(target: list[str]) -> bool:
    return mitsuite("calibrate", *target, "--quick", "--trials", "2")["verdict"] in ("slower", "faster")


def wrong_in_blocks(target: list[str], name: str) -> bool:
    for side in ("a", "b"):
        mitsuite("run", *target, "--quick", "--trials", "12", "--name", name, "--as", side)
    low, high = mitsuite("compare", name, "--baseline", "a")["interval"]
    return bool(low > 1 or high < 1)


def planted_slowdown(folder: Path, rounds: int) -> Any:
    """Rounds go AB, BA, so the script can tell its side from how often it has run."""
    script = folder / "planted"
    script.write_text(f'echo >>{folder}/runs; turn=$(( ($(wc -l <{folder}/runs) - 1) / 2 % 4 ))\n'
                      'case $turn in 1|2) loops=200;; *) loops=180;; esac; hackbench -g 1 -l $loops\n')
    row = mitsuite("calibrate", "--quick", "--trials", "2", "--rounds", str(rounds), "--command", f"sh {script}", "--metric", r"Time: (\S+)")
    (folder / "runs").unlink()
    return row


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        os.environ["MITSUITE_HOME"] = name
        rounds = blocks = 0
        for number in range(count):
            target = TARGETS[number % len(TARGETS)]
            rounds += wrong_in_rounds(target)
            blocks += wrong_in_blocks(target, f"r{number}")
        print(f"false verdicts in {count} comparisons: {rounds} in alternating rounds, {blocks} in blocks", flush=True)
        for length in (6, 12):
            rows = [planted_slowdown(Path(name), length) for _ in range(max(1, count // 10))]
            costs = [100 * (1 - row["relative"]) for row in rows]
            print(f"a planted cost of 10%, {length} rounds: slower in {sum(row['verdict'] == 'slower' for row in rows)} "
                  f"of {len(rows)}; measured {statistics.median(costs):.1f}% in the median, {min(costs):.1f}% to {max(costs):.1f}%")


if __name__ == "__main__":
    main()
