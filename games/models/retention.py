"""How long things are kept. The tidying goes by these, and players are told them."""

from datetime import timedelta

KEEP_DELIVERIES = timedelta(days=30)
# After an abandoned practice game has closed.
KEEP_PRACTICE = timedelta(days=1)
# How many finished practice games each person keeps.
KEEP_LATEST_PRACTICE = 20
# Guests with no seat, and sign-ups that were never confirmed.
KEEP_STRANGERS = timedelta(days=60)
