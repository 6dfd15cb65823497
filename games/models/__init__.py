from .game import TITLE_LENGTH, Announcement, AnnouncementKind, Game, Pace, RollWait, new_token
from .heartbeat import Heartbeat
from .move import Move, Prompt
from .result import Result
from .seat import Hand, Plan, Seat
from .talk import Message, Notebook, Report

__all__ = [
    "TITLE_LENGTH",
    "Announcement",
    "AnnouncementKind",
    "Game",
    "Hand",
    "Heartbeat",
    "Message",
    "Move",
    "Notebook",
    "Pace",
    "Plan",
    "Prompt",
    "Report",
    "Result",
    "RollWait",
    "Seat",
    "new_token",
]
