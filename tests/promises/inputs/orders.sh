#!/bin/sh
# As bench.sh, with a latency. The run that the file fail-at names fails, and that of hang-at hangs.
sh bench.sh
[ "$(cat count)" != "$(cat fail-at 2>/dev/null)" ] || exit 7
[ "$(cat count)" != "$(cat hang-at 2>/dev/null)" ] || sleep 60
echo "p99: $((20 + $(cat count) % 3))"
