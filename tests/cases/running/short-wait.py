#!/usr/bin/env python3
"""The other side waits 0.35 s; then both are busy for 2 s of their own time. The cost is 14.9%."""
import os
import time
from pathlib import Path


def paused_microseconds() -> int:
    path = os.environ.get("MITSUITE_PAUSE_FILE")
    return int(Path(path).read_text()) if path else 0


def own_seconds() -> float:
    while True:
        paused = paused_microseconds()
        now = time.monotonic()
        if paused == paused_microseconds():
            return now - paused / 1e6


if os.environ["MITSUITE_CONFIGURATION"] != "default":
    time.sleep(0.35)
end = own_seconds() + 2
while own_seconds() < end:
    pass
