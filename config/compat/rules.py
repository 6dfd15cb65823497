"""The house rules in their earlier form."""

from games.rules.table import HOUSE_RULE_FIELDS

HOUSE_RULES = {
    name: (rule.usual, rule.other)
    for name, rule in HOUSE_RULE_FIELDS.items()
    if isinstance(rule.usual, str)
}
