#!/usr/bin/env python3
"""Counts the published Phoronix suites and profiles that mitsuite takes, and says why it refuses the others.

FOLDER holds checkouts of test-profiles and test-suites. Nothing is downloaded, installed or measured.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree


class Mitsuite:
    def __init__(self, program: Path, folder: Path, home: str) -> None:
        self.program = program
        self.environment = os.environ | {"MITSUITE_PHORONIX": str(folder.resolve()), "MITSUITE_HOME": home}

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.program, *arguments], env=self.environment, capture_output=True, text=True)

    def published(self, kind: str) -> dict[str, Path]:
        """The folder of the newest version of each."""
        listing = self.run("list", kind, "--format", "json")
        if listing.returncode != 0:
            sys.exit(listing.stderr)
        return {item["name"]: Path(item["path"]) for item in json.loads(listing.stdout)[kind] if "/" in item["name"]}

    def count_accepted(self, names: list[str], command: str, *options: str) -> int:
        accepted = 0
        for name in names:
            outcome = self.run(command, name, *options)
            if outcome.returncode == 0:
                accepted += 1
            else:
                print(f"{command} {name}: {outcome.stderr.strip().splitlines()[-1]}", file=sys.stderr)
        return accepted


def should_run(folder: Path) -> bool:
    """Whether a profile is for Linux, needs no display and gives a number. It is judged without mitsuite."""
    definition = ElementTree.parse(folder / "test-definition.xml").getroot()

    def text(path: str) -> str:
        return (definition.findtext(path) or "").strip()

    platforms = text("TestProfile/SupportedPlatforms")
    architectures = text("TestProfile/SupportedArchitectures")
    is_for_linux = not platforms or "Linux" in platforms
    is_for_this_processor = not architectures or os.uname().machine in architectures
    option_ids = [option.findtext("Identifier") for option in definition.iter("Option")]
    needs_display = text("TestProfile/RequiresDisplay") == "TRUE" or "auto-resolution" in option_ids
    has_results = (folder / "results-definition.xml").exists() or bool(text("TestProfile/Extends"))
    is_only_a_base = text("TestProfile/SoftwareType") == "BaseTestProfile"
    gives_number = text("TestInformation/DisplayFormat") in ("", "BAR_GRAPH") and has_results and not is_only_a_base
    return is_for_linux and is_for_this_processor and not needs_display and gives_number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--program", type=Path, default=Path(__file__).parent.parent / "build/mitsuite")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        mitsuite = Mitsuite(arguments.program, arguments.folder, home)
        suites = list(mitsuite.published("suites"))
        profiles = mitsuite.published("profiles")
        wanted = [name for name, folder in profiles.items() if should_run(folder)]
        planned = mitsuite.count_accepted(suites, "run", "--dry-run", "--quick", "--skip-missing")
        accepted = mitsuite.count_accepted(wanted, "info")
    print(f"suites planned: {planned} of {len(suites)}")
    print(f"profiles for Linux that need no display and give a number: {len(wanted)} of {len(profiles)}")
    print(f"of those, accepted by info: {accepted}")


if __name__ == "__main__":
    main()
