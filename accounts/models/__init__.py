from .banner import Banner
from .delivery import Channel, Delivery, Destination, Topic
from .look import Colour, Emblem, Look
from .tally import Tally
from .user import NAME_LENGTH, User

__all__ = [
    "NAME_LENGTH",
    "Banner",
    "Channel",
    "Colour",
    "Delivery",
    "Destination",
    "Emblem",
    "Look",
    "Tally",
    "Topic",
    "User",
]
