import re

import polib
import pytest

from tests import translations
from tests.support.pages import text_of
from tests.support.positions import skip_to_the_end
from tests.support.programs import program
from tests.support.site import ROOT
from tests.support.tables import address_of, browser_of, deliver, guest, play_to, start

SOURCE = ROOT / translations.CATALOGUE


@pytest.mark.gettext
def test_every_string_is_translated():
    program("xgettext")
    assert translations.unfinished(translations.extracted()) == [], "run ./test translations"


def test_the_compiled_catalogue_is_in_step():
    assert polib.pofile(SOURCE).to_binary() == SOURCE.with_suffix(".mo").read_bytes()


def test_translations_use_only_the_placeholders_of_their_originals():
    for entry in polib.pofile(SOURCE):
        texts = entry.msgstr_plural.values() or [entry.msgstr]
        for pair in zip(texts, (entry.msgid, entry.msgid_plural), strict=False):
            used, offered = (set(re.findall(r"%\(\w+\).", text)) for text in pair)
            assert used == offered, entry.msgid


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ("nb-NO", "nb"),
        ("no", "nb"),
        ("nn-NO,en;q=0.5", "nb"),
        ("en-NO,no;q=0.5", "en"),
        ("de", "en"),
    ],
)
def test_the_browsers_language_is_followed(client, asked, language):
    assert f'<html lang="{language}"' in client.get("/", headers={"Accept-Language": asked}).text


@pytest.mark.django_db
def test_the_rules_use_the_games_own_words(client):
    client.post("/language/", {"language": "nb"})
    page = text_of(client.get("/rules/")).lower()
    for word in ("stikk", "sort", "lag", "krig", "kongekrig", "terning", "trille", "hjerter"):
        assert word in page
    for face in ("ener", "toer", "treer", "firer", "femer", "sekser"):
        assert face in page


@pytest.mark.django_db
def test_each_reader_gets_the_log_mail_and_push_in_their_own_language(smtp, service):
    kari = guest(language="nb")
    john = guest("John", language="en")
    browser_of(kari).post("/me/devices/", service.subscribe())
    game = start([kari, john])
    play_to(game, "play")
    deliver()
    skip_to_the_end(game)
    deliver()
    assert smtp.to(address_of(john))[-1].subject.startswith("The game is over")
    assert smtp.to(address_of(kari))[-1].subject.startswith("Spillet er")
    assert service.posts[-1].payload["title"].startswith("Spillet er")
    assert "spilte" in text_of(browser_of(kari).get(game.get_absolute_url()))
    assert "played the" in text_of(browser_of(john).get(game.get_absolute_url()))


@pytest.mark.django_db
def test_as_my_device_holds_for_mail_and_over_an_earlier_choice(smtp):
    phone = browser_of(guest())
    phone.defaults["HTTP_ACCEPT_LANGUAGE"] = "nb-NO"
    phone.post("/language/", {"language": "en"})
    phone.post("/me/", {"name": "Kari", "language": "", "theme": "system"})
    assert '<html lang="nb"' in phone.get("/me/").text
    phone.post("/me/notices/test/")
    deliver()
    assert smtp.mails[-1].subject.startswith("En test")
