// Short sounds, made here from tones and noise, and the buzz on my turn.

import { on } from "./page.js";
import { hasSound } from "./preferences.js";

// A tone is [start, length, hertz], and a knock of noise [start, length, hertz that it centres on].
const RATTLE = [[0, 0.03, 2600], [0.07, 0.03, 2100], [0.13, 0.03, 2900], [0.2, 0.05, 1700]];
const SOUNDS = {
  deal: { knocks: [0, 1, 2, 3, 4, 5].map((card) => [0.07 * card, 0.05, 3200]) },
  card: { knocks: [[0.1, 0.07, 1800]] },
  war: { tones: [[0, 0.18, 147], [0.14, 0.35, 196]] },
  die: { knocks: RATTLE },
  last_die: { knocks: RATTLE },
  out: { tones: [[0, 0.1, 262], [0.09, 0.2, 196]] },
  dragged_in: { tones: [[0, 0.1, 262], [0.09, 0.2, 349]] },
  crown: { tones: [[0, 0.12, 523], [0.1, 0.25, 659]] },
  point: { tones: [[0.25, 0.12, 784], [0.35, 0.4, 1047]] },
  unmask: { tones: [[0, 0.3, 220], [0.25, 0.3, 262], [0.5, 0.6, 311]] },
  victory: { tones: [[0, 0.2, 523], [0.15, 0.2, 659], [0.3, 0.2, 784], [0.45, 0.8, 1047]] },
  turn: { tones: [[0, 0.15, 659], [0.12, 0.3, 880]] },
};
const BUZZ = [60, 40, 60];

let audio = null;
let isTouched = Boolean(navigator.userActivation?.hasBeenActive);

function play(name) {
  // A browser allows neither sound nor buzz until the page has been touched.
  if (!hasSound() || !isTouched) return;
  if (name === "turn") navigator.vibrate?.(BUZZ);
  audio ??= new AudioContext();
  audio.resume();
  const { tones = [], knocks = [] } = SOUNDS[name] ?? {};
  for (const [start, length, frequency] of tones) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    fadeOut(tone, tone, start, length, 0.12);
  }
  for (const [start, length, frequency] of knocks) {
    const source = new AudioBufferSourceNode(audio, { buffer: noise(length) });
    const filtered = source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }));
    fadeOut(source, filtered, start, length, 0.5);
  }
}

function noise(seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
  return buffer;
}

function fadeOut(source, output, start, length, loudness) {
  const begins = audio.currentTime + start;
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(loudness, begins);
  volume.gain.exponentialRampToValueAtTime(0.001, begins + length);
  output.connect(volume).connect(audio.destination);
  source.start(begins);
  source.stop(begins + length);
}

on("show:frame", ({ stage, pace }) => pace && play(stage.dataset.cue));
on("table:my-turn", () => play("turn"));

// Safari lets sound begin only in the handler of a tap.
function wake() {
  isTouched = true;
  play("silence");
}

for (const kind of ["click", "keydown"]) document.addEventListener(kind, wake, { once: true, capture: true });
