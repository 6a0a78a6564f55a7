// The judge's page: the question and its source, the presses, the ruling, and the next question.

import { actionButton, crewPage, wordOf } from "./crew.js";
import { byId, fill, make } from "./elements.js";
import { drawQuestion, questionLines } from "./game_panels.js";

/** @typedef {import("./views").JudgeView} JudgeView */

/** @type {Record<string, string>} */
const FLAGS = {
  tie: "Tied: a logged draw decided it",
  unresolved: "Closer than the clocks can prove",
  "earlier stamp": "Pressed first, but heard after the floor was given",
  clamped: "Its time was not believed: a stalled link, or a doctored device",
};
const MOST_PRESSES = 8;

const givenText = /** @type {HTMLInputElement} */ (byId("given-text"));
const nextReason = /** @type {HTMLInputElement} */ (byId("next-reason"));
let revision = 0;
let answering = 0;
let passing = "";

/** @param {JudgeView} view */
function draw(view) {
  revision = view.revision;
  fill(byId("line"), view.waiting);
  const aired =
    view.answer_aired && make("p", "time-up", "Its answer has been on air: have it voided");
  drawQuestion(byId("question"), view, page.age(), sourceOf(view.host_card), aired);
  drawPresses(view);
  drawAnswers(view);
  drawNext(view);
  /** @param {import("./views").Action} action */
  const made = (action) => actionButton(action, (command) => page.send(command, view.revision));
  /** @param {import("./views").Action} action */
  const isRuling = (action) => ["correct", "wrong"].includes(wordOf(action));
  fill(byId("actions"), ...view.actions.filter(isRuling).map(made));
  fill(byId("steady"), ...view.actions.filter((action) => !isRuling(action)).map(made));
}

/** @param {import("./views").HostCard | null} asked */
function sourceOf(asked) {
  return asked && asked.source && make("p", "detail", `Source: ${asked.source}`);
}

/**
 * @param {JudgeView} view
 * @param {number} seat
 */
function nameOf(view, seat) {
  const player = view.players.find((each) => each.seat === seat);
  return player ? player.name : `Seat ${seat}`;
}

/** @param {JudgeView} view */
function drawPresses(view) {
  const presses = view.press_details.filter(
    (press, index) => index < MOST_PRESSES || press.outcome === "won" || press.flag,
  );
  const rows = presses.map((press, index) => {
    const timed = index > 0 && press.resolution_us !== null;
    const margin = timed ? `+${(press.after_us / 1000).toFixed(1)} ms · ` : "";
    return make(
      "p",
      press.outcome === "won" ? "press won" : "press",
      make("span", "", nameOf(view, press.seat)),
      make("span", "", margin + press.outcome),
      press.flag && make("span", "flag", FLAGS[press.flag] || press.flag),
    );
  });
  fill(byId("presses"), rows.length > 0 && make("p", "caption", "Presses"), ...rows);
}

/** @param {JudgeView} view */
function drawAnswers(view) {
  const winners = view.press_details.filter((press) => press.outcome === "won");
  const latest = view.floor || (winners.length ? winners[winners.length - 1].seat : 0);
  // What is half typed belongs to the contestant that it was begun for.
  if (!givenText.value || !latest) answering = latest;
  if (!answering) givenText.value = "";
  byId("given").hidden = !answering;
  fill(byId("given-label"), `What ${nameOf(view, answering)} said`);
  const noted = view.answers_given.map((given) =>
    make("p", "press detail", `${nameOf(view, given.seat)}: “${given.text}”`),
  );
  fill(byId("given-list"), ...noted);
}

/** @param {JudgeView} view */
function drawNext(view) {
  const next = view.next_question;
  byId("next").hidden = !next;
  if (!next) return;
  if (passing !== next.text) nextReason.value = ""; // that reason was for another question
  passing = next.text;
  const heading = next.title ? `Next: ${next.title}` : "Next";
  fill(byId("next-card"), ...questionLines(next, heading), sourceOf(next));
}

/**
 * @param {string} form
 * @param {HTMLInputElement} input
 * @param {() => string} command which the typed text ends
 */
function sendOnSubmit(form, input, command) {
  byId(form).addEventListener("submit", (event) => {
    event.preventDefault();
    const quoted = `"${input.value.replace(/[\\"]/g, "\\$&")}"`;
    page.send(`${command()} ${quoted}`, revision, () => {
      input.value = "";
      input.blur();
      page.redraw();
    });
  });
}

const page = crewPage(draw);
sendOnSubmit("given", givenText, () => `answer-given ${answering}`);
sendOnSubmit("next", nextReason, () => "pass-over");
