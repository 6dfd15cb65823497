"""The mail backend of a site that has no mail server."""

from django.core.mail import EmailMessage
from django.core.mail.backends import console


class EmailBackend(console.EmailBackend):
    """Prints mail as a person reads it: MIME encoding would break its links."""

    def write_message(self, message: EmailMessage) -> None:
        heading = f"To: {', '.join(message.to)}\nSubject: {message.subject}"
        self.stream.write(f"{heading}\n\n{message.body.strip()}\n{'-' * 72}\n")
