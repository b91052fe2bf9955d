"""Runs a command and notes what it cost. It is a process of its own, since a child starts with its parent's peak."""

import os
import sys
import time

began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(f"\n{time.perf_counter() - began} {usage.ru_utime + usage.ru_stime} {megabytes}", file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
