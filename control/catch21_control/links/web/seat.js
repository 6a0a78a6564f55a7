// A phone as a buzzer. It says when it was pressed by its own clock, which the engine measures.

import { connect } from "./connection.js";
import { byId, fill, onNewShape, shrinkToFit, slots, stayAwake } from "./elements.js";
import { wear } from "./look.js";

const REPLACED = 4001;
const TURNED_AWAY = 4002;
const LONGEST_TOUCH_MS = 250;

/** @type {Record<string, [string, string]>} */
const WORDS = {
  waiting: ["Stand by", "Wait for the question."],
  hold: ["On hold", "The show is paused."],
  armed: ["Buzz", "The buzzers are open."],
  first: ["First", "You have the floor: answer now."],
  late: ["Too late", ""],
  early: ["Too early", "Locked out for a moment."],
  locked: ["Locked out", "You have had your try at this question."],
  control: ["In control", "It is your turn."],
  frozen: ["Frozen", "Your hand stands."],
  bust: ["Bust", "Over 21."],
  out: ["Out", "Thank you for playing."],
  won: ["Winner", ""],
};

/** @type {Record<string, [string, string]>} */
const TROUBLES = {
  connecting: ["Not connected", "Connecting…"],
  lost: ["Not connected", "Trying again. Are you on the show’s Wi-Fi?"],
  revoked: ["Link closed", "Ask the operator for a new code."],
  waiting: ["Seat taken", "Another phone has this seat. The operator can give it to you."],
  [REPLACED]: ["Seat moved", "It is on another phone or tab now. Tap to ask for it back."],
  [TURNED_AWAY]: ["Seat taken", "The seat stays with another phone. Tap to ask again."],
};

const button = byId("buzz");
const phone = ownName();
let boot = randomNumber();
let trouble = "connecting";
let earlyTimer = 0;
/** @type {import("./views").SeatView | null} */
let view = null;

function randomNumber() {
  return crypto.getRandomValues(new Int32Array(1))[0];
}

/** The same after a reload, so that the seat knows its phone. Private browsing may refuse that. */
function ownName() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    localStorage.setItem("phone", localStorage.getItem("phone") || fresh);
    return localStorage.getItem("phone") || fresh;
  } catch (_refused) {
    return fresh;
  }
}

/** @param {number} milliseconds on the page's clock; gives microseconds, as an int32 that wraps */
function deviceTime(milliseconds) {
  return Math.round(milliseconds * 1000) | 0;
}

/** A page that is out of sight cannot be pressed, so it does not claim to be healthy. */
function hello() {
  if (!document.hidden) engine.send({ type: "hello", phone, boot });
}

/** @param {any} message */
function hear(message) {
  if (message.type === "ping") {
    if (!document.hidden)
      engine.send({ type: "pong", n: message.n, t: deviceTime(performance.now()) });
    return;
  }
  if (message.type === "view") {
    const before = view && view.state;
    view = message.view;
    trouble = "";
    if (message.view.state === "first" && before !== "first") vibrate([80, 40, 160]);
  } else if (message.type === "waiting") {
    trouble = "waiting";
  } else if (message.type === "early") {
    clearTimeout(earlyTimer);
    earlyTimer = setTimeout(() => {
      earlyTimer = 0;
      draw();
    }, message.ms);
  } else {
    if (message.type === "look") wear(message.colours);
    return;
  }
  draw();
}

/** @param {number[]} pattern iOS has no vibration, so nothing may depend on it */
function vibrate(pattern) {
  if (navigator.vibrate) navigator.vibrate(pattern);
}

/** @param {Event} event whose stamp is from when the finger landed, not when we heard of it */
function press(event) {
  const now = performance.now();
  // After a sleep, a browser's two clocks may disagree. The engine has measured this one.
  const agrees = event.timeStamp <= now + 1 && event.timeStamp > now - LONGEST_TOUCH_MS;
  const sent = engine.send({ type: "press", t: deviceTime(agrees ? event.timeStamp : now) });
  button.classList.add("down");
  if (sent && !trouble) vibrate([25]);
  if (Number(trouble)) engine.reopen();
}

function release() {
  button.classList.remove("down");
}

function stateAndWords() {
  if (trouble || !view) return ["offline", ...TROUBLES[trouble || "connecting"]];
  if (earlyTimer) return ["early", ...WORDS.early];
  if (!view.name) return ["waiting", "Ready", "Keep this page open, with auto-lock off."];
  const [word, line] = WORDS[view.state] || WORDS.waiting;
  return [view.state, word, view.state === "late" ? `${view.rival} was first.` : line];
}

function draw() {
  const [state, word, line] = stateAndWords();
  document.body.dataset.state = state;
  fill(byId("word"), word);
  byId("word").className = word.length < 6 ? "short" : word.length > 10 ? "long" : "";
  fill(byId("status"), line);
  if (view) drawPodium(view);
  layOut();
}

/** @param {import("./views").SeatView} seat */
function drawPodium(seat) {
  const points = seat.points ? `${seat.points.toLocaleString("en")} PTS` : "";
  const chips = seat.chips ? `${seat.chips} POWER CHIP${seat.chips > 1 ? "S" : ""}` : "";
  fill(byId("name"), seat.name || `Seat ${seat.seat}`);
  fill(byId("title"), seat.title);
  fill(byId("hand"), ...slots(seat.cards));
  byId("hand").classList.toggle("many", seat.cards.length > 6);
  fill(byId("total"), String(seat.total));
  byId("total").hidden = seat.cards.length === 0;
  byId("holding").classList.toggle("alone", !points && !chips);
  fill(byId("score"), [points, chips].filter(Boolean).join(" · "));
}

function layOut() {
  button.style.setProperty("--room", `${Math.min(button.clientWidth, button.clientHeight)}px`);
  shrinkToFit(byId("name"));
  shrinkToFit(byId("status"));
}

const engine = connect({
  onMessage: hear,
  onOpen: hello,
  onState(state) {
    if (state !== "open") trouble = state;
    draw();
  },
  staysClosed(code) {
    if (code !== REPLACED && code !== TURNED_AWAY) return false;
    trouble = String(code);
    draw();
    return true;
  },
});

button.addEventListener("pointerdown", press);
for (const name of ["pointerup", "pointercancel", "pointerleave", "keyup"])
  addEventListener(name, release);
addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key !== " " && event.key !== "Enter") return;
  event.preventDefault();
  if (!event.repeat) press(event);
});
// A screen reader clicks with no pointer.
button.addEventListener("click", (event) => {
  if (event.detail !== 0) return;
  press(event);
  release();
});
document.addEventListener("visibilitychange", () => {
  boot = randomNumber(); // the clock may have stood still while the phone slept
  hello();
});
setInterval(hello, 1000);
onNewShape(layOut);
stayAwake();
