"""Services make every change to what is stored.

A service opens `changing(game)`, checks who is asking, and does its work inside that block. A
function whose docstring speaks of a "locked" game opens no change of its own: it is one step in its
caller's.
"""
