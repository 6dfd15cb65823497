from .delivery import Channel, Delivery, Destination, Topic
from .tally import Tally
from .user import NAME_LENGTH, User

__all__ = ["NAME_LENGTH", "Channel", "Delivery", "Destination", "Tally", "Topic", "User"]
