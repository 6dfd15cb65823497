"""All about notices: destinations, quiet hours, the outbox and the channels."""
