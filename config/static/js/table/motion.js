// Moves the pieces from where they were in one frame to where they are in the next.

import { byId, on } from "./page.js";

const TRAVEL = 380;
const TUMBLE = 450;
const FLIGHT = 750;
const CONFETTI = 28;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

let before = new Map();
let hand = new Map();
let journeys = [];

const boxOf = (element) => element.getBoundingClientRect();
const centreOf = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
const moving = () => Array.from(document.querySelectorAll("#stage :is(.piece, .thrown)"));

on("show:drawing", () => {
  if (prefersStillness.matches) return;
  before = new Map(moving().map((element) => [element.id, boxOf(element)]));
  const held = Array.from(document.querySelectorAll(".hand .card"));
  hand = new Map(held.map((card) => [card.className, boxOf(card)]));
});

on("show:frame", ({ stage, pace }) => {
  if (prefersStillness.matches || !pace) return;
  const speed = Math.min(pace, 1);
  const { cue, scoringSuit } = stage.dataset;
  // A piece goes on from wherever an earlier journey has got to.
  for (const journey of journeys) journey.cancel();
  // All are measured before any is moved, so that the browser lays the page out once.
  const routes = Array.from(stage.querySelectorAll(".piece"), (piece) => routeOf(piece, cue)).filter(Boolean);
  const timing = { duration: TRAVEL * speed, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
  journeys = routes.map(({ piece, from }) => piece.animate([from], timing));
  for (const die of stage.querySelectorAll(".thrown")) {
    if (!before.has(die.id)) tumble(die, speed);
  }
  if (cue === "point") sendPoint(scoringSuit, speed);
  // Nobody is cheered for a rival's win.
  if (cue === "victory" && [scoringSuit, "none"].includes(stage.dataset.suit)) throwConfetti(scoringSuit);
});

function routeOf(piece, cue) {
  const start = before.get(piece.id) ?? (cue === "card" && startOfCard(piece));
  if (!start) return null;
  const end = boxOf(piece);
  const across = centreOf(start).x - centreOf(end).x;
  const down = centreOf(start).y - centreOf(end).y;
  if (Math.hypot(across, down) < 1) return null;
  const isPlayed = !before.has(piece.id);
  const from = {
    offset: 0,
    translate: `${across}px ${down}px`,
    scale: start.width / end.width,
    rotate: isPlayed ? "-25deg" : "0deg",
  };
  return { piece, from };
}

// My card comes from my hand, and another's from their seat.
function startOfCard(piece) {
  const seat = byId(`seat-${piece.dataset.seat}`);
  const mine = seat.matches(".me") && hand.get(piece.querySelector(".card").className);
  return mine || boxOf(seat.querySelector(".portrait"));
}

// A die is thrown once for each six, and once more for the face that stands.
function tumble(die, speed) {
  if (die.querySelector(".face-0")) return die.animate([{ offset: 0, scale: 0 }], 200 * speed);
  const sixes = Number(die.dataset.sixes);
  const duration = TUMBLE * speed;
  const throwing = [
    { translate: "-70% -150%", rotate: "-400deg", scale: 1.6, easing: "ease-in" },
    { translate: "8% 0", rotate: "15deg", scale: 1, offset: 0.45, easing: "ease-out" },
    { translate: "4% -25%", rotate: "-8deg", offset: 0.58, easing: "ease-in" },
    { translate: "0 0", rotate: "0deg", offset: 0.7 },
  ];
  die.animate(throwing, { duration, iterations: sixes + 1 });
  die.querySelector(".six")?.animate({ opacity: [1, 1] }, duration * (sixes + 0.2));
}

function sendPoint(suit, speed) {
  const score = byId(`points-${suit}`);
  const start = centreOf(boxOf(byId("middle")));
  const end = centreOf(boxOf(score));
  const duration = FLIGHT * speed;
  const flight = [
    { translate: `${start.x}px ${start.y}px`, scale: 0.3, opacity: 0 },
    { translate: `${start.x}px ${start.y}px`, scale: 1.4, opacity: 1, offset: 0.3, easing: "ease-in" },
    { translate: `${end.x}px ${end.y}px`, scale: 0.6, opacity: 1 },
  ];
  fly(suit, "flying", flight, { duration });
  score.animate({ scale: [1, 1.35, 1] }, { delay: duration, duration: 300 * speed });
}

function throwConfetti(suit) {
  for (let count = 0; count < CONFETTI; count++) {
    const x = Math.random() * innerWidth;
    const fall = {
      translate: [`${x}px -5vh`, `${x + 120 * (Math.random() - 0.5)}px 80vh`],
      rotate: ["0deg", `${720 * (Math.random() - 0.5)}deg`],
      scale: [0.4 + Math.random() / 2, 0.4],
      opacity: [1, 1, 0],
    };
    const timing = { delay: 900 * Math.random(), duration: 1600 + 1000 * Math.random() };
    fly(suit, "flying confetti", fall, { ...timing, easing: "ease-in" });
  }
}

// A copy of the suit's sign, which lasts as long as its animation.
function fly(suit, classes, keyframes, timing) {
  const sign = byId(`points-${suit}`).querySelector("svg").cloneNode(true);
  sign.setAttribute("class", `${classes} ${suit}`);
  sign.ariaHidden = true;
  document.body.append(sign);
  sign.animate(keyframes, timing).onfinish = () => sign.remove();
}
