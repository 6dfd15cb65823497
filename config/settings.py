"""Django's settings. Those that a host can change are described in docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

from django.conf.locale import LANG_INFO

from . import environment as env

PACKAGE = Path(__file__).resolve().parent
PROGRAM = env.command_line()

env.load_saved()

# Where the site lives

HOST = env.host()
PORT = env.number("PORT", 8000, 1, 65535)
SITE_URL = env.site_url(HOST, PORT)
SITE_HOST = urlsplit(SITE_URL).hostname or ""
DATA_DIR = env.data_dir()
DEBUG = env.flag("DEBUG")
CONTACT = env.text("CONTACT")
WEB_WORKERS = env.number("WEB_WORKERS", 1, 1, 64)
# The address that `online` has saved, and what brings visitors from there to HOST and PORT.
ONLINE_URL = env.origin("ONLINE_URL")
ONLINE_BY = env.choice("ONLINE_BY", "funnel", "caddy")
IS_ONLINE = env.is_online()
HTTP_PORT = env.number("HTTP_PORT", 80, 1, 65535)
ACME_CA = env.url("ACME_CA", ("https",), "https://acme.example.org/directory")
LINKS_ARE_LOCAL = env.is_loopback(SITE_HOST) and not IS_ONLINE
# How often the site looks whether its address works, while it does and while it does not.
ADDRESS_CHECK_SECONDS = 30
ADDRESS_RETRY_SECONDS = 5

INSTALLED_APPS = [
    "config",
    "games",
    "accounts",
    "games.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
]
MIDDLEWARE = [
    "config.release.renew_old_pages",
    "games.views.middleware.answer_quiet_polls",
    "config.proxies.read_proxy_headers",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.middleware.limit_requests",
    "config.proxies.note_visits",
    "config.middleware.guard_pages",
    "config.cookies.adopt_former_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.cookies.renew_sign_in",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.localization.activate_language_and_zone",
    "accounts.middleware.RefusalMiddleware",
    "accounts.middleware.SameReaderMiddleware",
    "accounts.middleware.PasswordRequiredMiddleware",
    "games.views.middleware.NoteActsMiddleware",
    "games.views.middleware.lead_back_from_actions",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package.
        "DIRS": [
            next(p for p in (PACKAGE / "templates", env.CHECKOUT / "templates") if p.is_dir())
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.views.context.viewer",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "games.templatetags.components",
                "games.templatetags.pieces",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticFiles"}}

# Storage

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    # In the database, so that sign-in and rate limits don't depend on Redis.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "local": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}
REDIS_URL = env.redis_url()
ROWS_BETWEEN_REPORTS = 50_000  # of how far a restore has come
DAILY_BACKUPS = 7
KEPT_COPY_DAYS = 30  # for what is set apart before an upgrade, a restore or a new start
BACKUP_LOOK_SECONDS = 60

# Security

SECRET_KEY = env.key("SECRET_KEY", DATA_DIR)
TRUSTED_PROXIES = env.number("TRUSTED_PROXIES", 0, 0, 9)
# As far as the settings tell, no other machine can reach the site.
IS_LOCAL = env.is_loopback(HOST) and env.is_loopback(SITE_HOST) and not TRUSTED_PROXIES
FRIENDS_ONLY = env.flag("FRIENDS_ONLY", default=IS_ONLINE)
ALLAUTH_TRUSTED_PROXY_COUNT = 0  # config/proxies.py has put the visitor in REMOTE_ADDR
# Links are always built from SITE_URL, so a site that has none can answer to any name.
ALLOWED_HOSTS = ["*"]
if env.text("SITE_URL"):
    ALLOWED_HOSTS = [env.host_in_url(SITE_HOST), "localhost", "127.0.0.1", "[::1]"]
# Browsers share cookies between the ports of a machine, where other apps use Django's names.
SESSION_COOKIE_NAME = "partners_session"
CSRF_COOKIE_NAME = "partners_csrf"  # js/sign-in.js reads it
LANGUAGE_COOKIE_NAME = "partners_language"
MESSAGE_STORAGE = "config.cookies.MessageStorage"
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "config.views.form_expired"
SECURE_REFERRER_POLICY = "strict-origin"
# A proxy must be the one to close an idle connection, or it may answer a move with 502. Funnel
# does so after 90 seconds, and Caddy after 120.
MAX_IDLE_SECONDS = 130 if TRUSTED_PROXIES else 30
MAX_UPLOAD_BYTES = 6_000_000
MAX_UPLOAD_SECONDS = 120
MAX_FORM_BYTES = 100_000
MAX_FORM_SECONDS = 20
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS is for this name only. Other names, and browsers' preload lists, are slow to get back.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    # The site speaks only plain HTTP, so under an https address a proxy must be in front. Unless
    # its headers are trusted, every request is taken to have come through it.
    SECURE_PROXY_SSL_HEADER = (
        ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else ("wsgi.url_scheme", "http")
    )

# Streams to open tabs. The numbers of them are for each web process.

MAX_STREAMS = 10_000
MAX_STREAMS_A_PERSON = 20
MAX_SPECTATOR_STREAMS = 200  # at one table
STREAM_SECONDS = 600
STREAM_HEARTBEAT_SECONDS = 15  # js/stream.js gives up after two have been missed
STREAM_CHECK_SECONDS = 1.5  # so a stream ends within two seconds of any loss of access
STREAM_ATTENDANCE_SECONDS = 30

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "my_games"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "accounts.forms.SignupForm"}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# Guests and people who came by a personal link are signed in, yet need the sign-in page.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_RATE_LIMITS = {"login_failed": "30/m/ip,5/5m/key"}

# Notices

# Delivery knows nothing of games, so it is told where their notices and their clocks are.
NOTICE_TABLE = "games.notices.kinds.NOTICES"
DELIVERY_HOOKS = "games.services.delivery_hooks.GameDeliveryHooks"
vars().update(env.email())
SENDS_MAIL = bool(env.text("EMAIL_URL"))
EMAIL_TIMEOUT = SEND_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.sender(SITE_HOST)
MAIL_DOMAIN = env.mail_domain(SITE_HOST, DEFAULT_FROM_EMAIL)
NOTICE_DELAY = env.number("NOTICE_DELAY", 60, 0, 86400)
VAPID_KEY = env.key("VAPID_KEY", DATA_DIR)
PUSH_ORIGINS = env.origins(
    "PUSH_ORIGINS",
    "https://fcm.googleapis.com https://android.googleapis.com https://jmt17.google.com "
    "https://updates.push.services.mozilla.com https://*.notify.windows.com "
    "https://*.push.apple.com",
)
DISCORD_ORIGINS = env.origins(
    "DISCORD_ORIGINS",
    "https://discord.com https://discordapp.com https://ptb.discord.com https://canary.discord.com",
)
SLACK_ORIGINS = env.origins("SLACK_ORIGINS", "https://hooks.slack.com")

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [(code, LANG_INFO[code]["name_local"]) for code in ("en", "nb")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = env.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacted": {
            "class": "config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "config.ops": {"level": "INFO"}},
}
