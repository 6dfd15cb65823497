from .analysis import Analysis
from .game import TITLE_LENGTH, Announcement, AnnouncementKind, Game, Pace, RollWait, new_token
from .group import Claim, Group, Member
from .heartbeat import Heartbeat
from .move import Move, Prompt
from .result import Result
from .season import Credit, Season
from .seat import Hand, Plan, Seat
from .talk import Message, Notebook, Report

__all__ = [
    "TITLE_LENGTH",
    "Analysis",
    "Announcement",
    "AnnouncementKind",
    "Claim",
    "Credit",
    "Game",
    "Group",
    "Hand",
    "Heartbeat",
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
    "new_token",
]
