"""Analyse one game: read a job from standard input, and print a line of JSON for each step.

As a separate process, it can run at the lowest priority, holds up no thread of the site, and leaves
no memory behind.
"""

import json
import os
import resource
import signal
import sys

from games.rules.record import read_record

from .steps import analyse

MOST_SECONDS = 300  # of a core, after which the system ends it
LONGEST_WAIT = 3600  # seconds by the clock, on a machine that has no core to spare

signal.alarm(LONGEST_WAIT)
os.nice(19)
resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
job = json.load(sys.stdin)
for step in analyse(read_record(job["record"]), job["moves"], with_chances=job["with_chances"]):
    print(json.dumps(step), flush=True)
