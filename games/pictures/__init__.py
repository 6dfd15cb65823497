"""The pictures of link previews. Pillow is loaded only when the first of them is drawn."""
