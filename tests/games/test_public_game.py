"""What a template can read of a game."""

from django.template import Context, Template

from games.presenters.game import PublicGame
from tests.support.tables import start


def test_a_template_reads_the_title_and_neither_the_seed_nor_the_rows_behind_it(db):
    page = Template("{{ game.title }}{{ game.seed }}{{ game.seats }}{{ game.host }}{{ game.pk }}")
    assert page.render(Context({"game": PublicGame(start())})) == "Fredagsspill"
