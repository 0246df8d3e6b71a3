#!/usr/bin/env python3
"""Waits 0.5 s on default and 0.625 s on the other side, beside a busy helper. The cost is 20%."""
import os
import signal
import time

helper = os.fork()
while helper == 0:
    pass
time.sleep(0.5 if os.environ["MITSUITE_CONFIGURATION"] == "default" else 0.625)
os.kill(helper, signal.SIGKILL)
os.wait()
