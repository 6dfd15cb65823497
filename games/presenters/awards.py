"""What the awards are called, and how they are drawn."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.awards import Award

# The sign, the name, and what it is given for.
_AWARDS: dict[str, tuple[str, str, str]] = {
    Award.BEST_GUESSER: ("🔍", gettext_noop("Detective"), gettext_noop("Guessed the teams best")),
    Award.FOOLED_EVERYBODY: ("🎭", gettext_noop("Poker face"), gettext_noop("Fooled everybody")),
    Award.MOST_WARS: ("⚔️", gettext_noop("Warlord"), gettext_noop("Won the most wars")),
    Award.MOST_CROWNS: ("👑", gettext_noop("Crown keeper"), gettext_noop("Gave the most crowns")),
    Award.MOST_SIXES: ("🎲", gettext_noop("Hot hand"), gettext_noop("Rolled the most sixes")),
}


def award_sign(award: str) -> str:
    return _AWARDS[award][0]


def award_name(award: str) -> str:
    return _(_AWARDS[award][1])


def award_reason(award: str) -> str:
    return _(_AWARDS[award][2])
