"""Typed values for templates to show, in the reader's language. They read, and never write."""
