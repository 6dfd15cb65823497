"""A second checker of the proof. It follows docs/record.md and shares no code with the site."""

import hashlib
import hmac

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Stream:
    def __init__(self, proof, label):
        text = proof["seed"] + "".join(":" + added for added in proof["contributions"])
        self.key = hashlib.sha256(text.encode("ascii")).digest()
        self.label = label
        self.drawn = 0

    def below(self, n):
        while True:
            message = f"{self.label}#{self.drawn}".encode("ascii")
            self.drawn += 1
            number = int(hmac.new(self.key, message, hashlib.sha256).hexdigest()[:8], 16)
            if number < n * (2**32 // n):
                return number % n

    def shuffle(self, items):
        for i in reversed(range(1, len(items))):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
        return items


def is_fair(record) -> bool:
    proof = record["proof"]
    table = record["table"]
    if hashlib.sha256(proof["seed"].encode("ascii")).hexdigest() != proof["commitment"]:
        return False
    suits = table["suits"]
    size = table["team_size"]
    decks = table["decks"]
    seats = len(suits) * size
    kings = decks
    if size > decks:
        kings = 2 * decks - size if table["spare_kings"] else 0
    pack = []
    for suit in suits:
        for rank in RANKS:
            pack += [rank + suit] * (kings if rank == "K" else decks)

    dealer = Stream(proof, "dealer").below(seats)
    teams = Stream(proof, "teams").shuffle(list("".join(suit * size for suit in suits)))
    hands = [[] for _ in range(seats)]
    for k, card in enumerate(Stream(proof, "pack").shuffle(pack)):
        hands[(dealer + 1 + k) % seats].append(card)
    if [dealer, teams, hands] != [record["dealer"], record["teams"], record["hands"]]:
        return False

    made = [0] * seats
    for move in record["moves"]:
        seat = move["seat"]
        stream = Stream(proof, f"roll/{seat}/{made[seat]}")
        if any(face != stream.below(6) + 1 for face in move.get("roll", [])):
            return False
        made[seat] += 1
    return True
