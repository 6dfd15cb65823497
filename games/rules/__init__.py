"""The rules of Secret Partners: pure functions over frozen values, standard library only.

`engine.apply` turns a state and a move into the next state and the events that the table saw.
Dice faces are part of the move, so replaying a game needs no randomness.
"""
