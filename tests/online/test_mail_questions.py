"""`mail` asks plain questions, and saves the answers once a test mail has gone."""

import io
import ssl

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from config import environment, settings_file
from tests.support.go_betweens import certificate
from tests.support.programs import free_port

PASSWORD = 'a#b/c?d%40 e:f@g"h'


@pytest.fixture
def answer(settings, tmp_path, monkeypatch):
    """Run the command with these answers, and give what it has saved."""
    settings.DATA_DIR = tmp_path  # the fixture also undoes the settings that the command tries

    def answer(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        call_command("mail")
        return settings_file.read(tmp_path)

    return answer


@pytest.fixture
def port_with_password(smtp, tmp_path, monkeypatch):
    """A server that wants STARTTLS and `PASSWORD`, and passes its mail to `smtp.mails`."""
    monkeypatch.setenv("SSL_CERT_FILE", str(pem := certificate(tmp_path)))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)

    def check(_server, _session, _envelope, _mechanism, given):
        is_right = (given.login, given.password) == (b"kari@example.org", PASSWORD.encode())
        return AuthResult(success=is_right, handled=False)

    options = {"tls_context": context, "authenticator": check, "auth_required": True}
    server = Controller(smtp, "127.0.0.1", free_port(), ready_timeout=30, **options)
    server.start()
    yield server.port
    server.stop()


def test_a_password_needs_no_escaping(answer, smtp, port_with_password):
    saved = answer(f"127.0.0.1:{port_with_password}", " kari@example.org ", PASSWORD, "", "")
    assert [mail.to for mail in smtp.mails] == ["kari@example.org"]
    assert saved["EMAIL_FROM"] == "Secret Partners <kari@example.org>"
    server = environment.mail_server(saved["EMAIL_URL"])
    assert (server["EMAIL_HOST_PASSWORD"], server["EMAIL_USE_TLS"]) == (PASSWORD, True)


def test_an_answer_that_is_none_is_asked_for_again(answer, smtp, capsys):
    typed = f"“SMTP://127.0.0.1: {smtp.port}/”\r"
    saved = answer("", "a b", typed, "", "nobody", "Bjørn <b@example.org>", "ola@example.org")
    assert saved == {"EMAIL_URL": smtp.url, "EMAIL_FROM": "Bjørn <b@example.org>"}
    assert capsys.readouterr().out.count("That is no") == 3
    assert smtp.to("ola@example.org")


def test_nothing_is_saved_unless_the_test_mail_goes(answer, smtp, port_with_password, tmp_path):
    smtp.refuse["DATA"] = "550 Sender not verified"
    causes = {
        "refused the user or the password": (port_with_password, "kari@example.org", "wrong"),
        "only ASCII": (port_with_password, "kari@example.org", "blåbær"),
        "only over TLS": (smtp.port, "kari@example.org", PASSWORD),
        "Sender not verified": (smtp.port, ""),
        "did not answer": (free_port(), ""),
    }
    for cause, (port, *sign_in) in causes.items():
        with pytest.raises(CommandError, match=cause):
            answer(f"127.0.0.1:{port}", *sign_in, "kari@example.org", "")
    with pytest.raises(CommandError, match="no answer"):
        answer("127.0.0.1")
    assert settings_file.read(tmp_path) == {}


def test_it_asks_nothing_that_the_environment_would_overrule(answer, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://mail.example.org")
    with pytest.raises(CommandError, match="Unset EMAIL_URL"):
        answer()
