"""What leads friends back to their own group, and tells the host whom to fetch."""

from games.services.groups import next_game
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.tables import browser_of, guest


def test_opening_a_table_points_to_the_group_that_i_have():
    game = finished(2)
    assert game.group.get_absolute_url() in browser_of(game.host).get("/new/").text
    assert "same friends" not in text_of(browser_of(guest()).get("/new/"))


def test_the_host_is_told_which_of_the_invited_no_notice_reaches():
    kari, dina, ola = map(guest, ["Kari", "Dina", "Ola"])
    game = finished([kari, dina, ola])
    dina.destinations.all().delete()
    rematch = next_game.play_again(game, kari, "")
    pages = [text_of(browser_of(one).get(rematch.get_absolute_url())) for one in (kari, ola)]
    assert ["no notices to Dina." in page for page in pages] == [True, False]
