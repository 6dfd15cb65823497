"""Opening a table, inviting, joining and practice."""
