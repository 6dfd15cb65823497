"""Changing all that one seat may not see."""

from datetime import timedelta

from django.db.models import F

from games.models import Game, Hand, Notebook, Plan


def swap_secrets(game, me):
    """Rotate the hidden cards and rival teams, and give the others plans and notes."""
    hands = list(Hand.objects.filter(seat__game=game).exclude(seat__number=me).order_by("pk"))
    mine = Hand.objects.filter(seat__game=game, seat__number=me).first()
    cards = [card for hand in hands for card in hand.cards.split()]
    cards = cards[5:] + cards[:5]
    for hand in hands:
        held = hand.cards.split()
        dealt = hand.dealt.split()
        for card in held:
            dealt.remove(card)
        new = cards[: len(held)]
        cards = cards[len(held) :]
        hand.cards = " ".join(new)
        hand.dealt = " ".join(new + dealt)
    rivals = [hand for hand in hands if not mine or hand.team != mine.team]
    teams = [hand.team for hand in rivals]
    assert teams != teams[1:] + teams[:1]
    for hand, team in zip(rivals, teams[1:] + teams[:1], strict=True):
        hand.team = team
    for hand in hands:
        hand.save()
        Plan.objects.create(seat=hand.seat, cards=[[11, hand.cards.split()[0]]])
        Notebook.objects.create(seat=hand.seat, text="I suspect Kari", guesses={"0": "S"})
    # Or the pages would be made from the table as it is remembered, and prove nothing.
    Game.objects.update(changed_at=F("changed_at") + timedelta(seconds=1))
