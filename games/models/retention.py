"""How long things are kept. `services/tidy.py` enforces these, and players are shown them."""

from datetime import timedelta

KEEP_DELIVERIES = timedelta(days=30)
# How long a cancelled practice game is kept.
KEEP_PRACTICE = timedelta(days=1)
# How many finished practice games each person keeps.
KEEP_LATEST_PRACTICE = 20
# Guests with no seat, and sign-ups that were never confirmed.
KEEP_STRANGERS = timedelta(days=60)
