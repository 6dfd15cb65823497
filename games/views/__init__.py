"""Each view parses with a form, calls a service, and answers with what a presenter builds."""
