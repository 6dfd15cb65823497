"""Seeded stand-ins for `secrets`. Python runs this as each of a test's processes starts.

The processes count their draws in a folder that they share. So a test's second deal is always the
same, whichever process makes it, and no two processes draw the same key.
"""

import os
import random
import secrets


def next_seed(kind):
    # Appending is atomic, so each draw gets a number of its own.
    with open(os.path.join(os.environ["LUCK_FOLDER"], kind), "ab", buffering=0) as draws:
        draws.write(b".")
        return f"{os.environ['LUCK_SEED']}/{kind}/{draws.tell()}"


def seed_random():
    random.seed(next_seed("process"))


def _token_bytes(length=32):
    # Each length is counted apart, so that one more link changes no deal.
    return random.Random(next_seed(f"token of {length}")).randbytes(length)


SEEDED_SECRETS = {
    "token_bytes": _token_bytes,
    "choice": random.choice,
    "randbelow": random.randrange,
}

if __name__ == "sitecustomize":
    import socket

    import loopback_names

    socket.getaddrinfo = loopback_names.getaddrinfo
    vars(secrets).update(SEEDED_SECRETS)
    seed_random()
    os.register_at_fork(after_in_child=seed_random)
