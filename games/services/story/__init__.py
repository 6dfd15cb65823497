"""Services for finished games: results, analysis and importing."""
