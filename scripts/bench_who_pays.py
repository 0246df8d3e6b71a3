#!/usr/bin/env python3
"""Measures whether a service's cost is its server's, on the real processor.

It runs Redis, nginx, Apache and PostgreSQL with --configs default,ssbd three times in each layout: as they are,
with the protection taken off the load generator again, and with it taken off the server. It needs a machine that
is otherwise idle, and takes about ten minutes for a layout. Some machines have no switch for SSBD, and on some it
costs nothing. --plant takes its place there, and adds a cost to each message that a protected program sends.
"""
import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from bench_layouts import EQUAL_SIDES, LAYOUTS, SSBD_SIDES
from bench_turns import Row, cost_text, mitsuite

JOBS = ["redis", "nginx", "apache", "pgbench", "--set", "redis.command=get", "--set", "redis.requests=60000",
        "--set", "pgbench.mode=read-only"]
SERVERS = ["redis-server", "nginx", "apache2", "postgres"]
LOADS = ["redis-benchmark", "wrk", "pgbench"]
UNPROTECTED_BY_TITLE: dict[str, list[str]] = {"both": [], "the server alone": LOADS, "the load alone": SERVERS}

STAND_IN = """#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int, char** argv) {
  if (UNPROTECTED) prctl(PR_SET_SPECULATION_CTRL, PR_SPEC_STORE_BYPASS, PR_SPEC_ENABLE, 0, 0);
  const char* side = getenv("MITSUITE_SIDE");
  if (!UNPROTECTED && side && atoi(side) == 1) setenv("PLANT", "1", 1);
  setenv("LD_PRELOAD", LIBRARY, 1);
  char program[] = PROGRAM;
  argv[0] = program;
  return execv(program, argv);
}
"""

# A count of steps and not a time, since a clock would run on through the pauses of turns.
PLANTED_COST = """#include <dlfcn.h>
#include <stdlib.h>
static const bool is_protected = getenv("PLANT");
#define SLOWED(name) extern "C" long name(long a, long b, long c, long d) { \\
  static const auto real = reinterpret_cast<long (*)(long, long, long, long)>(dlsym(RTLD_NEXT, #name)); \\
  for (long step = 0; is_protected && step < STEPS; ++step) asm volatile("" : "+r"(step)); \\
  return real(a, b, c, d); }
SLOWED(write) SLOWED(writev) SLOWED(send)
"""


def compile_to(output: Path, source: str, *flags: str) -> None:
    subprocess.run(["c++", "-O1", *flags, "-x", "c++", "-", "-o", output], input=source, text=True, check=True)


def make_stand_ins(folder: Path, paths: dict[str, str], unprotected: list[str], steps: int) -> None:
    """Each becomes the real program, after turning the protection off if it is among the unprotected."""
    library = folder / "planted.so"
    compile_to(library, PLANTED_COST, "-shared", "-fPIC", f"-DSTEPS={steps}")
    for name in SERVERS + LOADS:
        compile_to(folder / name, STAND_IN, f'-DPROGRAM="{paths[name]}"', f'-DLIBRARY="{library}"',
                   f"-DUNPROTECTED={int(name in unprotected)}")


def print_costs(title: str, rows: list[Row]) -> None:
    print(f"the protection on {title}:")
    by_name = {row["test"]: row for row in rows}
    for name, server_time in by_name.items():
        if not name.endswith(", server CPU per request"):
            continue
        throughput = by_name[name.split(",")[0]]
        answer = throughput if throughput["primary"] else server_time
        print(f"  {throughput['test']:36} cost {cost_text(answer):26} limit: {throughput['limited_by']!s:8}"
              f"throughput {cost_text(throughput):26} server's time {cost_text(server_time)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to `mitsuite run`.")
    parser.add_argument("--rounds", default="6")
    parser.add_argument("--turn", default="off", help="such as 20ms, where the processor's own speed wanders")
    parser.add_argument("--plant", type=int, default=0, metavar="STEPS", help="turns of an empty loop, such as 8000")
    parser.add_argument("--layout", choices=LAYOUTS, action="append", help="only this one")
    options, more = parser.parse_known_args()
    tools = mitsuite("doctor", "redis", "nginx", "apache", "pgbench")["tools"]
    paths = {tool["name"]: tool["path"] for tool in tools}
    sides = EQUAL_SIDES if options.plant else SSBD_SIDES
    usual_path = os.environ["PATH"]
    with tempfile.TemporaryDirectory(dir="/var/tmp") as temporary:
        os.chmod(temporary, 0o755)  # Under root, workloads run as nobody.
        # Apache's modules are looked for beside its program.
        Path(temporary, "lib").symlink_to(Path(paths["apache2"]).parent.parent / "lib")
        for number, (title, names) in enumerate(UNPROTECTED_BY_TITLE.items()):
            folder = Path(temporary, str(number))
            folder.mkdir()
            make_stand_ins(folder, paths, names, options.plant)
            os.environ.update(MITSUITE_HOME=str(folder / "home"), PATH=f"{folder}:{usual_path}")
            for layout in options.layout or LAYOUTS:
                report = mitsuite("run", *JOBS, *sides, "--layout", layout, "--name", layout,
                                  "--duration", "1", "--trials", "2", "--rounds", options.rounds,
                                  "--turn", options.turn, *more)
                print_costs(f"{title}, {layout}", report["rows"])


if __name__ == "__main__":
    main()
