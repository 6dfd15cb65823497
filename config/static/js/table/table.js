// The live table and the shared screen. Each module has one job, and they talk by events.

import "./company.js";
import "./countdown.js";
import "./motion.js";
import "./recap.js";
import "./screen.js";
import "./sheets.js";
import "./sound.js";
import "./taps.js";
import "./updates.js";
