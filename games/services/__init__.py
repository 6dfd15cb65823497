"""Writing. Each service opens one `changing(game)`, checks who asks, and does its work in it.

A function that opens none says that it needs a locked game: it is a step in its caller's change.
"""
