"""Reading what is posted to the games' pages. Scripts rely on the field names: change none."""
