"""Where the names of earlier releases are now."""

# Modules that moved whole. Names that changed on the way are in NAMES too.
MODULES = {
    "accounts.admin_tools": "accounts.common.admin",
    "accounts.destinations": "accounts.delivery.destinations",
    "accounts.errors": "accounts.common.errors",
    "accounts.files": "accounts.common.files",
    "accounts.http": "accounts.common.http",
    "accounts.letters": "accounts.delivery.letters",
    "accounts.limits": "accounts.common.limits",
    "accounts.quiet": "accounts.delivery.quiet_hours",
    "accounts.reader": "accounts.localization",
    "accounts.text": "accounts.common.text",
    "accounts.wake": "accounts.common.wake",
    "config.backup": "config.ops.backup",
    "config.doctor": "config.ops.doctor",
    "config.embedded": "config.ops.embedded",
    "config.server": "config.ops.server",
    "config.startup": "config.ops.startup",
}

# By old module: each old name, and where it is now.
NAMES = {
    "accounts.guests": {"introduce": "accounts.guests:name_guest"},
    "accounts.letters": {"send_unasked": "accounts.delivery.letters:send_letter"},
    "accounts.reader": {"speak_to_reader": "accounts.localization:activate_language_and_zone"},
    "games.bots.match": {"Result": "games.bots.match:MatchResult"},
    "games.bots.standing": {"Standing": "games.bots.standing:TeamStanding"},
    "games.rules.events": {"Kind": "games.rules.events:EventKind"},
    "games.rules.moves": {"Move": "games.rules.moves:SeatMove"},
    "games.rules.state": {"State": "games.rules.state:GameState"},
    "games.selectors.figures": {"Standing": "games.selectors.figures:PlayerStanding"},
    "games.services.plans": {"Overtaken": "games.services.plans:StalePlan"},
    "games.services.sweep": {"beat": "games.services.sweep:record_heartbeat"},
}

# By module: what was an attribute of a class, and is now a name beside that class.
ATTRIBUTES: dict[str, dict[str, str]] = {}
