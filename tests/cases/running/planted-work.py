#!/usr/bin/env python3
"""Uses 0.8 s of processor time on default and 1 s on the other side. The cost is 20%."""
import os
import time

seconds = 0.8 if os.environ["MITSUITE_CONFIGURATION"] == "default" else 1.0
while time.process_time() < seconds:
    pass
