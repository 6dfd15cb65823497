"""The table of notices, and what the first release left waiting in the outbox."""

import pytest
from django.utils import timezone

from accounts.delivery import destinations, outbox
from accounts.delivery.kinds import NoticeKind
from accounts.delivery.notice import Notice
from accounts.models import Delivery
from games.models import Game
from games.notices import queue
from games.notices.addressing import to_seat
from games.notices.kinds import NOTICES
from games.notices.payloads import SeatPayload
from games.services.groups import next_game
from tests.support.positions import finished
from tests.support.tables import awaited, deliver, fresh, guest, start


def test_every_kind_has_a_row_and_a_name_that_the_outbox_can_store():
    assert set(NoticeKind) <= set(NOTICES)
    assert max(map(len, NoticeKind)) <= Delivery._meta.get_field("kind").max_length


def test_a_notice_with_another_kinds_payload_is_refused_when_it_is_queued():
    mailbox = destinations.mailbox(guest())
    with pytest.raises(TypeError, match="A turn notice takes a PromptPayload"):
        outbox.new_delivery(mailbox, NoticeKind.TURN, SeatPayload(seat=1))


def test_a_writer_of_news_is_given_a_seat_and_its_notice_is_addressed_for_it(smtp, monkeypatch):
    monkeypatch.setitem(NOTICES, NoticeKind.SEATED, to_seat(lambda seat: Notice(f"Hei, {seat}")))
    game = start()
    Delivery.objects.all().delete()
    queue.tell(game, game.seats.filter(number=0), NoticeKind.SEATED)
    deliver()
    assert [mail.subject for mail in smtp.mails] == ["Hei, Kari · Fredagsspill"]


def leave_waiting(destination, kind, topic, facts):
    """Put a row in the outbox as the first release wrote it, and take all others out."""
    Delivery.objects.all().delete()
    now = timezone.now()
    Delivery.objects.create(
        destination=destination,
        channel=destination.channel,
        kind=kind,
        topic=topic,
        about="earlier",
        facts=facts,
        ready_at=now,
        due_at=now,
    )
    deliver()


@pytest.mark.parametrize(
    ("kind", "subject"),
    [
        ("turn", "Your turn"),
        ("warning", "Your time is nearly up"),
        ("reminder", "The table is still waiting for you"),
        ("nudge", "Your friends are waiting for you"),
        ("started", "The game has started"),
        ("seated", "You have a seat"),
        ("cancelled", "The table is closed"),
        ("closing", "The table will close"),
        ("autopilot", "Your seat is on autopilot"),
        ("revealed", "An admin has seen the hands"),
    ],
)
def test_a_running_games_notice_from_the_first_release_is_sent(smtp, kind, subject):
    game = start()
    Game.objects.update(closes_at=game.idle_at)
    game.prompts.update(warn_at=None)
    game.seats.update(presence="missed")
    prompt = awaited(game)
    facts = {"seat": prompt.seat.pk}
    if kind in ("turn", "warning", "reminder", "nudge"):
        urgency = [prompt.asked_at.isoformat(), prompt.deadline.isoformat()]
        facts |= {"turn": 0, "urgency": urgency, "quiet_allowance": 36000.0}
    leave_waiting(destinations.mailbox(prompt.seat.user), kind, "news", facts)
    assert [mail.subject for mail in smtp.mails] == [f"{subject} · Fredagsspill"]


def test_the_other_mail_from_the_first_release_is_sent(smtp):
    game = finished()
    next_game.play_again(game, game.host, "")
    seat = game.seats.get(number=1)
    mailbox = destinations.mailbox(seat.user)
    letter = {"language": "en", "subject": "Hello", "lines": ["A"], "url": "", "button": ""}
    leave_waiting(mailbox, "finished", "news", {"seat": seat.pk})
    leave_waiting(mailbox, "rematch", "news", {"seat": seat.pk})
    leave_waiting(mailbox, "letter", "", letter)
    leave_waiting(mailbox, "test", "", {})
    assert [mail.subject for mail in smtp.mails] == [
        "The game is over · Fredagsspill",
        "A rematch is waiting · Fredagsspill",
        "Hello",
        "A test from Secret Partners",
    ]


def test_chat_posts_from_the_first_release_are_sent_in_the_chats_language(service):
    reader = {"language": "nb", "zone": "Europe/Oslo"}
    hook = destinations.add_webhook(f"{service.origin}/api/webhooks/1/x", reader, "A chat")
    running = start()
    over = fresh(finished())
    waiting = {"game": running.pk, "prompts": [awaited(running).key]}
    leave_waiting(hook, "chat_waiting", "turn", reader | waiting)
    leave_waiting(hook, "chat_trick", "", reader | {"game": over.pk, "trick": 12})
    leave_waiting(hook, "chat_finished", "", reader | {"game": over.pk})
    waits, trick, end = (post.payload["content"] for post in service.posts)
    assert "Venter på" in waits
    assert "Stikk 12" in trick
    assert "Gratulerer" in end
