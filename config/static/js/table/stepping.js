// The guide and the replay: each answer is the next step, and the address follows it.

import "./answers.js";
import "./motion.js";
import "./sound.js";
import "./speech.js";
import "./taps.js";
import { on } from "./page.js";
import { present } from "./show.js";

on("answer:came", ({ answer }) => {
  if (!answer) return;
  history.replaceState(null, "", answer.getElementById("live").dataset.link);
  present(answer, { atOnce: true });
});
