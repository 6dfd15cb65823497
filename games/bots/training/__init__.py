"""Makes the strong bot's weights. The site never imports this."""
