"""Who is on which team: what play gives away, and how the guesses came out. It needs no Django."""
