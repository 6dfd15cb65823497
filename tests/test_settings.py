"""A setting is read as it was meant, or refused in a line that names the cause."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment

READERS = {
    "SITE_URL": lambda folder: environment.site_url("127.0.0.1", 8000),
    "EMAIL_URL": lambda folder: environment.email(),
    "DATABASE_URL": environment.database,
    "REDIS_URL": lambda folder: environment.redis_url(),
}


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(name, value):
        monkeypatch.setenv(name, value)
        return READERS[name](tmp_path)

    return read


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("http://blåbær.test", "http://xn--blbr-roah.test"),
        ("HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("http://[0:0::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_sites_address_is_what_a_browser_sends(read, typed, meant):
    assert read("SITE_URL", typed) == meant


def test_a_scheme_in_capitals_keeps_its_tls(read):
    mail = read("EMAIL_URL", "SMTPS://me:Pa%23ss@mail.test")
    assert (mail.get("EMAIL_USE_SSL"), mail["EMAIL_PORT"]) == (True, 465)
    assert mail["EMAIL_HOST_PASSWORD"] == "Pa#ss"
    assert read("REDIS_URL", "REDISS://:Pass@cache.test/1") == "rediss://:Pass@cache.test/1"


def test_a_database_address_has_the_last_word(read):
    usual = read("DATABASE_URL", "postgres://host/name?user=me@host")
    assert (usual["CONN_MAX_AGE"], usual["DISABLE_SERVER_SIDE_CURSORS"]) == (None, True)
    assert read("DATABASE_URL", "postgres://host/name?conn_max_age=0")["CONN_MAX_AGE"] == 0


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("EMAIL_URL", "smtp://me:25#hunter2@mail.test", "%23"),
        ("EMAIL_URL", "smtp://me@example.org:#hunter2@mail.test", "%23"),
        ("EMAIL_URL", "smtp://me:hunter2#@mail.test", "%23"),
        ("DATABASE_URL", "postgres://me:1/hunter2@host/name", "%2F"),
        ("REDIS_URL", "redis://me:?hunter2@host", "%3F"),
        ("REDIS_URL", "redis://host/cards", "number"),
        ("DATABASE_URL", "postgres://host/name?conn_max_age=long", "conn_max_age"),
        ("SITE_URL", "http://my_cards.test", "letters, digits and hyphens"),
        ("SITE_URL", "http://cards..test", "letters, digits and hyphens"),
    ],
)
def test_what_would_be_misread_is_refused_with_its_cause(read, name, value, cause):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{cause}") as refusal:
        read(name, value)
    assert "hunter2" not in str(refusal.value)


def test_a_key_file_that_is_not_text_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("SECRET_KEY", raising=False)
    (tmp_path / "secret_key").write_bytes(b"\xff" * 50)
    with pytest.raises(ImproperlyConfigured, match="secret_key is text"):
        environment.secret_key(tmp_path)
