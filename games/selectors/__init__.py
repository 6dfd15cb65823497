"""Reading. A selector returns data, and leaves the words to a presenter or a notice."""
