from .analysis import Analysis
from .chat import Message, Notebook, Report
from .game import (
    PLAIN_TERMS,
    TITLE_LENGTH,
    Announcement,
    AnnouncementKind,
    BotLevel,
    Game,
    Pace,
    RollWait,
    Terms,
)
from .group import Group, HandOver, Member
from .link import Link
from .move import Move, Prompt
from .results import Credit, Result, Season
from .seat import Asking, Hand, Plan, Seat
from .site import Address, Heartbeat

__all__ = [
    "PLAIN_TERMS",
    "TITLE_LENGTH",
    "Address",
    "Analysis",
    "Announcement",
    "AnnouncementKind",
    "Asking",
    "BotLevel",
    "Credit",
    "Game",
    "Group",
    "Hand",
    "HandOver",
    "Heartbeat",
    "Link",
    "Member",
    "Message",
    "Move",
    "Notebook",
    "Pace",
    "Plan",
    "Prompt",
    "Report",
    "Result",
    "RollWait",
    "Season",
    "Seat",
    "Terms",
]
