class Refused(Exception):
    """Something that a person asked for can't be done. The text says why, in their language."""

    status = 409


class BadInput(Refused):
    status = 400


class NotAllowed(Refused):
    status = 403


class TooOften(Refused):
    status = 429
