"""Services for a running game: moves, clocks, plans, seats and the chat."""
