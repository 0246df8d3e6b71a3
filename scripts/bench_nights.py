#!/usr/bin/env python3
"""Measures the nightly job.

replay SHEET: runs `history` on each night of a sheet of real nights, as they came, and counts the gates' false
alarms and the planted steps that they catch. The sheet has the columns machine, date, configuration, test, unit,
round and value, and no protection may have been switched in it.
long: the time and the memory of `run`, `history` and `compare` after 400 nights of server-suite.
"""
import argparse
import csv
import json
import os
import subprocess
import tempfile
import time
import xml.etree.ElementTree as ElementTree
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from bench_turns import PROGRAM

SIDES = ["--via", "runtime", "--configs", "default,current"]
FIRST_JUDGED_NIGHT = 7
STEP = 0.9
OUTCOMES = {0: "passed", 3: "failed", 4: "cannot tell"}
SheetRow = dict[str, str]


def gate(rows: list[SheetRow], option: str, sheet: Path) -> str:
    with sheet.open("w") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return OUTCOMES[subprocess.run([PROGRAM, "history", sheet, option, "5"], capture_output=True).returncode]


def as_two_sides(rows: list[SheetRow]) -> list[SheetRow]:
    """A night's runs become rounds of two equal sides, in the order AB BA."""
    return [{**row, "round": str((int(row["round"]) + 1) // 2),
             "configuration": "off" if int(row["round"]) % 4 in (0, 1) else "default"} for row in rows]


def with_step(rows: list[SheetRow], night: str) -> list[SheetRow]:
    return [{**row, "value": str(STEP * float(row["value"]))}
            if row["date"] == night and row["configuration"] == "default" else row for row in rows]


def replay(sheet: Path, folder: Path, every: int) -> None:
    with sheet.open() as file:
        all_rows = list(csv.DictReader(file))
    for option, rows in {"--fail-above": as_two_sides(all_rows), "--fail-slower": all_rows}.items():
        quiet: Counter[str] = Counter()
        stepped: Counter[str] = Counter()
        for machine in sorted({row["machine"] for row in rows}):
            own = [row for row in rows if row["machine"] == machine]
            for night in sorted({row["date"] for row in own})[FIRST_JUDGED_NIGHT::every]:
                so_far = [row for row in own if row["date"] <= night]
                quiet[gate(so_far, option, folder / "nights.csv")] += 1
                stepped[gate(with_step(so_far, night), option, folder / "nights.csv")] += 1
        print(f"{option} 5 on {quiet.total()} nights: as they came {dict(quiet)}; with a step of 10%: {dict(stepped)}",
              flush=True)


def repeat_nights(composite: Path, nights: int, rounds: int) -> None:
    """Makes so many nights of a result's one round."""
    tree = ElementTree.parse(composite)
    for element in tree.iter("JSON"):
        document = json.loads(element.text or "{}")
        ours = document["mitsuite"]
        key = "visits" if "visits" in ours else "samples"
        copies: list[dict[str, Any]] = []
        for night in range(nights):
            for number in range(1, rounds + 1):
                for item in ours[key]:
                    name = "id" if key == "visits" else "visit"
                    copy: dict[str, Any] = {**item, name: f"{item[name][:10]}{night:04}{number:02}"}
                    if key == "visits":
                        copy.update(campaign=f"{night:012}", round=number, order=0,
                                    started=f"{date(2025, 1, 1) + timedelta(night)} 02:{number:02}:00")
                    else:
                        factor = 1 + hash((night, number, sum(item["visit"].encode()))) % 1000 / 100_000
                        copy["trials"] = [{**trial, "value": trial["value"] * factor} for trial in item["trials"]]
                    copies.append(copy)
        ours[key] = copies
        element.text = json.dumps(document, separators=(",", ":"))
    tree.write(composite)


def print_use(title: str, *arguments: str) -> None:
    start = time.monotonic()
    process = subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    print(f"{title}: {time.monotonic() - start:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of processor time, "
          f"{usage.ru_maxrss / 1024:.0f} MiB", flush=True)


def long_history(home: Path) -> None:
    composite = home / "results/nightly/composite.xml"
    if not composite.exists():
        subprocess.run([PROGRAM, "run", "server-suite", *SIDES, "--quick", "--rounds", "1", "--trials", "2",
                        "--name", "nightly"], check=True, capture_output=True)
        # In a process of its own, whose memory then does not count for the programs that this one starts.
        if os.fork() == 0:
            repeat_nights(composite, nights=400, rounds=6)
            os._exit(0)
        os.wait()
    print(f"400 nights take {composite.stat().st_size / 1e6:.0f} MB")
    for command in ("history", "compare"):
        print_use(command, command, "nightly")
    for name in ("new", "nightly"):
        print_use(f"12 short trials into '{name}'", "run", "syscall", "--only", "null", *SIDES, "--quick",
                  "--rounds", "6", "--trials", "1", "--name", name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["replay", "long"])
    parser.add_argument("sheet", nargs="?", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="check only every Nth night")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="store the results in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir="/var/tmp") as temporary:
        folder = options.keep or Path(temporary)
        os.environ["MITSUITE_HOME"] = str(folder)
        if options.part == "long":
            long_history(folder)
        else:
            replay(options.sheet, folder, options.every)


if __name__ == "__main__":
    main()
