"""Chances to win, and what a decision did to them. It needs numpy, and no Django."""
