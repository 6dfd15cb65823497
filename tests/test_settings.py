"""A setting is read as it was meant, or refused in a line that names the cause."""

import re
import smtplib
import ssl
import threading
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core import mail
from django.core.exceptions import ImproperlyConfigured

from config.ops import doctor
from tests.support.go_betweens import certificate
from tests.support.programs import free_port


@pytest.mark.parametrize(
    ("name", "clean", "typed"),
    [
        ("PORT", "8080", '"8080"'),
        ("HOST", "0.0.0.0", " '0.0.0.0'\r"),
        ("HOST", "localhost", "LocalHost"),
        ("DEBUG", "1", "“True”"),
        ("SITE_URL", "https://cards.test", "\ufeff«https://Cards.test/»\u200b\xa0"),
        ("TIME_ZONE", "Europe/Oslo", "europe/oslo"),
        ("TIME_ZONE", "America/New_York", '"America/New York"'),
        ("TIME_ZONE", "UTC", "utc"),
        ("DATABASE_URL", "postgres://h/name?sslmode=require", "Postgres://h/name/?sslmode=require"),
        ("DATABASE_URL", "", '""'),
        ("REDIS_URL", "redis://host/1", "'redis://host/1/'"),
        ("EMAIL_URL", "smtps://me:secret@mail.test", '"SMTPS://me:secret@Mail.test/"'),
        ("EMAIL_FROM", '"Åse, Ola" <a@cards.test>', """'"Åse, Ola" <a@cards.test>'"""),
        ("CONTACT", "Kari, kari@cards.test", '" Kari, kari@cards.test "'),
        ("PUSH_ORIGINS", "https://a.test http://b.test", '"https://A.test:443/", "http://b.test"'),
        ("VAPID_KEY", "k" * 43, f"'{'k' * 43}'"),
    ],
)
def test_a_setting_as_people_type_it_is_the_same_as_a_clean_one(read, name, clean, typed):
    assert read(**{name: typed}) == read(**{name: clean})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("http://blåbær.test", "http://xn--blbr-roah.test"),
        ("HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("http://[0:0::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_sites_address_is_what_a_browser_sends(read, typed, meant):
    assert read(SITE_URL=typed)["SITE_URL"] == meant


def test_a_scheme_in_capitals_keeps_its_tls_and_a_password_its_signs(read):
    mail = read(EMAIL_URL="SMTPS://me@cards.test:Pa%23s+s@mail.test")
    assert (mail["EMAIL_USE_SSL"], mail["EMAIL_PORT"]) == (True, 465)
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("me@cards.test", "Pa#s+s")
    redis = read(REDIS_URL="REDISS://:Pass@cache.test/1")["REDIS_URL"]
    assert redis == "rediss://:Pass@cache.test/1"


def test_a_database_address_has_the_last_word(read):
    usual = read(DATABASE_URL="postgres://host/name?user=me@host")["DATABASES"]["default"]
    assert (usual["CONN_MAX_AGE"], usual["DISABLE_SERVER_SIDE_CURSORS"]) == (None, True)
    chosen = read(DATABASE_URL="postgres://host/name?conn_max_age=0")["DATABASES"]["default"]
    assert chosen["CONN_MAX_AGE"] == 0


def test_under_https_hsts_is_for_this_name_only(read, settings, client):
    for name, value in read(SITE_URL="https://cards.test").items():
        if name.startswith("SECURE_"):
            setattr(settings, name, value)
    assert client.get("/static/js/zone.js")["Strict-Transport-Security"] == "max-age=31536000"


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
        ("SITE_URL", "cards.example.org", "https://"),
        ("SITE_URL", "https://example.org/cards", "no path"),
        ("PORT", "eighty", "whole number"),
        ("EMAIL_URL", "smtp://user:hunter2@host:port", "smtp://host:25"),
        ("EMAIL_URL", "smtp://user:hunter2@host?email_use_tls=0", "no .options"),
        ("DATABASE_URL", "mysql://host/db", "postgres://"),
        ("DATABASE_URL", "postgres://host", "database's name"),
        ("DATABASE_URL", "sqlite://", "database's name"),
        ("HOST", "127.0.0.1:8000", "no port"),
        ("VAPID_KEY", "x", "32 bytes"),
        ("SECRET_KEY", "abc", "at least 32"),
        ("EMAIL_FROM", "not an address", "table@example.org"),
        ("EMAIL_FROM", "table@cards..test", "table@example.org"),
        ("PUSH_ORIGINS", "nonsense", "origins"),
        ("REDIS_URL", "localhost", "redis://"),
        ("NOTICE_DELAY", "-1", "from 0"),
        ("TIME_ZONE", "Oslo", "Europe/Oslo"),
        ("DATA_DIR", "/dev/null/data", "Not a directory"),
    ],
)
def test_what_would_be_misread_is_refused_with_its_cause(read, name, value, cause):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{cause}") as refusal:
        read(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.fixture
def send_with(read, settings):
    """Sends a mail as a site with these variables would."""

    def send_with(**variables):
        for name, value in read(**variables).items():
            if "MAIL" in name or name == "IS_LOCAL":
                setattr(settings, name, value)
        mail.send_mail("Your turn", "https://cards.test/p/secret/", None, ["kari@cards.test"])

    return send_with


@pytest.fixture
def provider(tmp_path, monkeypatch):
    """A mail server that offers STARTTLS, but would take a password without it."""
    file = certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(file)
    provider = SimpleNamespace(port=free_port(), logins=[], greetings=[])

    def sign_in(server, session, envelope, mechanism, login):
        provider.logins.append((login.password, "over TLS" if session.ssl else "in clear"))
        return AuthResult(success=True)

    class Handler:
        async def handle_DATA(self, server, session, envelope):
            provider.greetings.append(session.host_name)
            provider.last_mail = envelope.content
            return "250 OK"

    options = {"tls_context": tls, "authenticator": sign_in, "auth_require_tls": False}
    provider.server = Controller(Handler(), "127.0.0.1", provider.port, ready_timeout=30, **options)
    provider.server.start()
    yield provider
    provider.server.stop()


def test_the_mail_password_never_goes_in_clear(send_with, provider, read):
    address = f"smtp://me:hunter2@127.0.0.1:{provider.port}"
    send_with(EMAIL_URL=address)
    provider.server.SMTP_kwargs["tls_context"] = None
    with pytest.raises(smtplib.SMTPNotSupportedError):
        send_with(EMAIL_URL=address)
    with pytest.raises(doctor.CheckFailed, match="only over TLS"):
        doctor.mail_server()
    assert provider.logins == [(b"hunter2", "over TLS")]
    assert read(EMAIL_URL="smtp://me:hunter2@mail.test:465")["EMAIL_USE_SSL"]


def test_the_mail_server_is_greeted_with_the_sites_domain_or_the_senders(send_with, provider):
    address = f"smtp://127.0.0.1:{provider.port}"
    send_with(EMAIL_URL=address, SITE_URL="https://cards.test", EMAIL_FROM="a@sender.test")
    assert re.search(rb"Message-ID:\s+<\S+@cards.test>", provider.last_mail)
    send_with(EMAIL_URL=address, SITE_URL="http://192.0.2.1", EMAIL_FROM="Åse <a@blåbær.test>")
    send_with(EMAIL_URL=address)
    assert provider.greetings == ["cards.test", "xn--blbr-roah.test", "[127.0.0.1]"]


@pytest.mark.parametrize(
    ("variables", "request_headers", "is_printed"),
    [
        ({}, {}, True),
        ({"HOST": "::1", "SITE_URL": "http://localhost:9"}, {"HTTP_HOST": "[::1]:9"}, True),
        ({"HOST": "0.0.0.0"}, {}, False),
        ({"HOST": "192.0.2.1", "SITE_URL": "http://192.0.2.1:8000"}, {}, False),
        ({"SITE_URL": "https://cards.test"}, {}, False),
        ({"TRUSTED_PROXIES": "1"}, {}, False),
        ({}, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, False),
        ({}, {"HTTP_HOST": "tunnel.test"}, False),
        ({}, {"REMOTE_ADDR": "192.0.2.1"}, False),
    ],
)
def test_mail_is_printed_only_by_a_site_that_no_other_machine_can_reach(
    send_with, settings, client, capsys, caplog, variables, request_headers, is_printed
):
    settings.SENDS_MAIL = False
    with patch("config.mail._others_can_reach_the_site", threading.Event()):
        client.get("/static/js/zone.js", **request_headers)
        send_with(**variables)
    assert ("/p/secret/" in capsys.readouterr().out + caplog.text) == is_printed
