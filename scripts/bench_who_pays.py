#!/usr/bin/env python3
"""Measures whether a service's cost is its server's, on the real processor.

It runs Redis, nginx and PostgreSQL with --configs default,ssbd three times: as they are, with the protection
taken off the load generator again, and with it taken off the server. It needs a machine that has the switch
for SSBD and is otherwise idle, and takes about a quarter of an hour.
"""
import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from bench_turns import Row, cost_text, mitsuite

JOBS = ["redis", "nginx", "pgbench", "--set", "redis.command=get", "--set", "pgbench.mode=read-only"]
SERVERS = ["redis-server", "nginx", "postgres"]
LOADS = ["redis-benchmark", "wrk", "pgbench"]
UNPROTECTED_BY_TITLE: dict[str, list[str]] = {"both": [], "the server alone": LOADS, "the load alone": SERVERS}

STAND_IN = """#include <sys/prctl.h>
#include <unistd.h>
int main(int, char** argv) {
  prctl(PR_SET_SPECULATION_CTRL, PR_SPEC_STORE_BYPASS, PR_SPEC_ENABLE, 0, 0);
  char program[] = PROGRAM;
  argv[0] = program;
  return execv(program, argv);
}
"""


def make_stand_ins(folder: Path, names: list[str]) -> None:
    """Each turns the protection off for itself, and then becomes the real program."""
    paths = {tool["name"]: tool["path"] for tool in mitsuite("doctor", "redis", "nginx", "pgbench")["tools"]}
    for name in names:
        subprocess.run(["c++", "-x", "c++", "-", f'-DPROGRAM="{paths[name]}"', "-o", folder / name],
                       input=STAND_IN, text=True, check=True)


def print_costs(title: str, rows: list[Row]) -> None:
    print(f"the protection on {title}:")
    by_name = {row["test"]: row for row in rows}
    for name, server_time in by_name.items():
        if not name.endswith(", server CPU per request"):
            continue
        throughput = by_name[name.split(",")[0]]
        answer = throughput if throughput["primary"] else server_time
        print(f"  {throughput['test']:36} cost {cost_text(answer):26} limited by the {throughput['limited_by']:8}"
              f"throughput {cost_text(throughput):26} server's time {cost_text(server_time)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", default="6")
    options = parser.parse_args()
    usual_path = os.environ["PATH"]
    with tempfile.TemporaryDirectory(dir="/var/tmp") as temporary:
        os.chmod(temporary, 0o755)  # Under root, workloads run as nobody.
        for number, (title, names) in enumerate(UNPROTECTED_BY_TITLE.items()):
            folder = Path(temporary, str(number))
            folder.mkdir()
            os.environ.update(MITSUITE_HOME=str(folder / "home"), PATH=usual_path)
            make_stand_ins(folder, names)
            os.environ["PATH"] = f"{folder}:{usual_path}"
            report = mitsuite("run", *JOBS, "--via", "runtime", "--configs", "default,ssbd", "--duration", "1",
                              "--trials", "4", "--rounds", options.rounds)
            print_costs(title, report["rows"])


if __name__ == "__main__":
    main()
