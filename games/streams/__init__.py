"""Keeping open tabs current.

A stream carries a table's new frames, which are a spectator's, so no secret passes through here.
Besides those it says only what has a new version, who is at the table, and how many games wait for
its reader. The tab fetches what is its own with an ordinary request.
"""
