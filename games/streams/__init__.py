"""Telling open tabs that something has changed.

A stream says only that a table has a new version, who is at it, and how many games wait for its
reader. The tab then fetches the table with an ordinary request, so no secret passes through here.
"""
