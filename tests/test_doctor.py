"""The doctor's checks that need no running site."""

import pytest

from config.ops import doctor


def test_a_public_site_needs_https(settings):
    settings.SITE_URL, settings.SITE_HOST = "http://example.org", "example.org"
    with pytest.raises(doctor.CheckFailed, match="https SITE_URL"):
        doctor.tls()


def test_a_test_mail_that_is_not_sent_says_why(smtp, settings):
    settings.SENDS_MAIL = False
    with pytest.raises(doctor.CheckFailed, match="EMAIL_URL is not set"):
        doctor.trial_mail("host@example.org")
    settings.SENDS_MAIL = True
    smtp.refuse["DATA"] = "550 5.4.5 Daily user sending limit exceeded"
    with pytest.raises(doctor.CheckFailed, match="Daily user sending limit"):
        doctor.trial_mail("host@example.org")
    assert smtp.mails == []
