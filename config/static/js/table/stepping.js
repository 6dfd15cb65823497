// The guide and the replay: each answer is the next step, and the address follows it.

import "./answers.js";
import "./motion.js";
import "./picking.js";
import "./settling.js";
import "./sheets.js";
import "./sound.js";
import { byId, on } from "./page.js";
import { present } from "./show.js";
import { speak } from "./speech.js";

on("answer:came", ({ answer }) => {
  if (!answer) return;
  history.replaceState(history.state, "", answer.getElementById("live").dataset.link);
  present(answer, { atOnce: true });
  // A jump has no frames to speak for it.
  if (!answer.getElementById("reel")) speak(byId("line"));
});
