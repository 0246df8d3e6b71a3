#!/bin/sh
# A workload whose rates repeat from run to run, and differ from trial to trial.
count=$(cat count 2>/dev/null || echo 0)
echo $((count + 1)) >count
echo "rate: $((1000 + count * 37 % 23))"
