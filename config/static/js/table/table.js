// The live table and the shared screen. Each module has one job, and they talk by events.

import "./company.js";
import "./countdown.js";
import "./lessons.js";
import "./motion.js";
import "./picking.js";
import "./planning.js";
import "./private-sheets.js";
import "./recap.js";
import "./screen.js";
import "./settling.js";
import "./sheets.js";
import "./sound.js";
import "./turn.js";
import "./updates.js";
