"""Helpers that both apps use."""
