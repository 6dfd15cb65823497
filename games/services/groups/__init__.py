"""Changing a group. Each change holds the group's row, which `membership.hold_group` locks."""
