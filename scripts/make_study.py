#!/usr/bin/env python3
"""Prints a made-up study for scripts/bench.py, in which the protections cost about 5%.

As XML it is a Phoronix result with one visit of three trials a side. As CSV it has rounds.
"""
import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass

SECURITY = {"off": "meltdown: Vulnerable", "default": "meltdown: Mitigation of PTI"}


@dataclass(frozen=True)
class Study:
    machines: int = 7
    tests: int = 4
    rounds: int = 6
    prefix: str = "machine"


def trial_value(noise: random.Random, machine: int, test: int, side: str) -> float:
    speed = (200 + 10 * (machine % 50)) * noise.gauss(0.95 if side == "default" else 1, 0.01)
    return 50_000 / speed if is_timed(test) else speed


def is_timed(test: int) -> bool:
    return test % 3 == 0


def csv_lines(study: Study) -> Iterator[str]:
    """One score in fifty is missing, as after a failed trial, so the rounds are unequal."""
    noise = random.Random(1)
    yield "machine,configuration,test,unit,round,value"
    for machine in range(study.machines):
        for round_number in range(1, study.rounds + 1):
            for side in SECURITY:
                for test in range(study.tests):
                    if noise.random() < 0.02:
                        continue
                    unit = "s" if is_timed(test) else "tps"
                    value = trial_value(noise, machine, test, side)
                    name = f"{study.prefix}{machine}"
                    yield f"{name},{side},test {test},{unit},{round_number},{value:.4f}"


def element(name: str, *content: str) -> str:
    return f"<{name}>{''.join(content)}</{name}>"


def system_element(identifier: str, machine: int, side: str) -> str:
    return element(
        "System",
        element("Identifier", identifier),
        element("Hardware", f"Processor: Intel Xeon {machine} (8 Cores), Memory: 32GB"),
        element("Software", "OS: Debian 12, Kernel: 6.1.0 (x86_64)"),
        element("User", "bench"),
        element("TimeStamp", "2025-01-01 12:00:00"),
        element("TestClientVersion", "10.8.4"),
        element("JSON", f'{{"security":"{SECURITY[side]}"}}'),
    )


def entry_element(identifier: str, trials: list[float]) -> str:
    return element(
        "Entry",
        element("Identifier", identifier),
        element("Value", f"{sum(trials) / len(trials):.4f}"),
        element("RawString", ":".join(f"{value:.4f}" for value in trials)),
        element("JSON", '{"test-run-times":"30.2:29.8:30.1"}'),
    )


def result_element(test: int, entries: list[str]) -> str:
    return element(
        "Result",
        element("Identifier", f"local/workload{test % 40}-1.0.0"),
        element("Title", f"Workload {test % 40}"),
        element("AppVersion", "1.0"),
        element("Arguments", f"--size {test}"),
        element("Description", f"Size: {test}"),
        element("Scale", "Seconds" if is_timed(test) else "TPS"),
        element("Proportion", "LIB" if is_timed(test) else "HIB"),
        element("DisplayFormat", "BAR_GRAPH"),
        element("Data", "\n".join(entries)),
    )


def xml_lines(study: Study) -> Iterator[str]:
    noise = random.Random(1)
    systems = [
        (f"{study.prefix}{machine}: {side}", machine, side)
        for machine in range(study.machines)
        for side in SECURITY
    ]
    yield '<?xml version="1.0"?>\n<PhoronixTestSuite>'
    yield element(
        "Generated",
        element("Title", "benchmark study"),
        element("LastModified", "2025-01-01 12:00:00"),
        element("TestClient", "make_study.py"),
        element("Description", "Made-up scores."),
    )
    for system in systems:
        yield system_element(*system)
    for test in range(study.tests):
        entries = [
            entry_element(identifier, [trial_value(noise, machine, test, side) for _ in range(3)])
            for identifier, machine, side in systems
        ]
        yield result_element(test, entries)
    yield "</PhoronixTestSuite>"


def study_text(study: Study, file_type: str) -> str:
    lines = xml_lines(study) if file_type == "xml" else csv_lines(study)
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file_type", choices=["xml", "csv"])
    parser.add_argument("--machines", type=int, default=Study.machines)
    parser.add_argument("--tests", type=int, default=Study.tests)
    parser.add_argument("--rounds", type=int, default=Study.rounds, help="for CSV")
    options = parser.parse_args()
    study = Study(machines=options.machines, tests=options.tests, rounds=options.rounds)
    print(study_text(study, options.file_type), end="")


if __name__ == "__main__":
    main()
