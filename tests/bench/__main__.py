"""`./test bench NAME [ARGUMENT…]`"""

import os
import sys
from importlib import import_module

import django
from django.core.management import call_command

NAMES = (
    *("analysis", "autopilot", "live", "notices", "pace", "practice", "reader"),
    *("soak", "speed", "storage"),
)

if len(sys.argv) < 2 or sys.argv[1] not in NAMES:
    sys.exit(f"Usage: ./test bench {'|'.join(NAMES)}")
# Those that use numpy give each core a process of its own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if sys.argv[1] == "pace":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
import_module(f"tests.bench.{sys.argv[1]}").main(*sys.argv[2:])
