"""The real worker, against servers that hang."""

import pytest

from tests.support.pages import Player
from tests.support.programs import eventually

pytestmark = pytest.mark.served


def test_a_worker_killed_in_mid_send_loses_nothing(site, smtp):
    smtp.hang = True
    site.start().demo(1)
    eventually(lambda: smtp.hanging == 2)
    site.kill()
    site.let_a_lease_pass()
    smtp.hang = False
    site.start()
    eventually(lambda: len(smtp.mails) == 2, 120)
    assert {mail.subject for mail in smtp.mails} == {
        "The game has started · Demo",
        "Your turn · Demo",
    }


@pytest.mark.stack
def test_a_hanging_mail_server_holds_up_no_push_bot_or_timer(site, smtp, service):
    smtp.hang = True
    site.start().demo(8)
    eventually(lambda: smtp.hanging >= 4)
    player = Player(site.demo(1)[0])
    player.add_device(service)
    for _ in range(3):
        form = eventually(player.offered)
        pushes = len(service.posts)
        player.send(form)
        eventually(lambda pushes=pushes: len(service.posts) > pushes)
    eventually(player.offered)
    site.call("tests.served.inside:run_out_the_clocks")
    eventually(lambda: "by the stand-in" in player.look())
    assert not smtp.mails
