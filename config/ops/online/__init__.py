"""Serving the site at a public address, through Tailscale Funnel or Caddy."""
