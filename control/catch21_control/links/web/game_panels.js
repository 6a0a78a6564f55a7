// The question, and the hands or columns, as the crew's pages show them.

import { card, fill, make, shrinkToFit, slots } from "./elements.js";

/** @typedef {import("./views").HostView} HostView */

/**
 * @param {import("./views").HostCard} asked
 * @param {string} heading
 */
export function questionLines(asked, heading) {
  const choices = asked.choices.map((choice, index) =>
    make("span", "", make("b", "", String.fromCharCode(65 + index)), choice),
  );
  const answer = [asked.letter, asked.answer].filter(Boolean).join(" · ");
  return [
    make("p", "caption", [heading, asked.category].filter(Boolean).join(" · ")),
    make("p", "text", asked.text || "Read from the card."),
    choices.length > 0 && make("p", "choices", ...choices),
    answer && make("p", "answer", answer),
    asked.accepted.length > 0 && make("p", "detail", `Also accept: ${asked.accepted.join("; ")}`),
    asked.note && make("p", "detail", asked.note),
  ];
}

/**
 * @param {HTMLElement} panel
 * @param {HostView} view
 * @param {number} age of the view, in seconds
 * @param {import("./elements.js").Child[]} more
 */
export function drawQuestion(panel, view, age, ...more) {
  const asked = view.host_card;
  if (!asked) return fill(panel);
  const heading = asked.title || "Question";
  fill(panel, ...questionLines(asked, heading), ...more, answerClock(view, age));
}

/**
 * @param {HostView} view
 * @param {number} age
 */
function answerClock(view, age) {
  if (view.answer_left_s === null || view.hold) return null;
  const left = Math.max(0, view.answer_left_s - age);
  const bar = make("div", "clock");
  const shrinking = [{ transform: `scaleX(${Math.min(1, left / 5)})` }, { transform: "scaleX(0)" }];
  const run = bar.animate(shrinking, { duration: left * 1000, fill: "forwards" });
  run.onfinish = () => bar.replaceWith(make("p", "time-up", "TIME IS UP"));
  return bar;
}

/**
 * @param {HTMLElement} table
 * @param {HostView} view
 */
export function drawTable(table, view) {
  const offer = view.offered && make("div", "offer", card(view.offered));
  fill(table, ...(columns(view) || view.players.map((each) => podium(view, each))), offer);
  for (const name of table.querySelectorAll("h2")) shrinkToFit(name);
}

/**
 * @param {HTMLElement} band
 * @param {HostView} view
 */
export function drawMessage(band, view) {
  fill(band, view.host_message);
  band.hidden = !view.host_message;
}

/** @param {HostView} view */
function columns(view) {
  const [board, bonus] = [view.what_if_board || view.board, view.what_if || view.bonus];
  if (view.stage !== "bonus" || !board || !bonus) return null;
  return board.columns.map((cards, index) => {
    const total = bonus.totals[index];
    const look = total === 21 ? "lit" : total > 21 ? "bust" : "";
    return stand(`Column ${index + 1}`, cards, total, look, view.what_if ? "What if" : "");
  });
}

/**
 * @param {HostView} view
 * @param {import("./views").Player} player
 */
function podium(view, player) {
  const { seat, status } = player;
  const drawn = view.stage === "tiebreak" && view.tiebreak ? view.tiebreak.cards : [];
  const high = drawn.filter((each) => each.seat === seat).map((each) => each.card);
  const points = player.points ? `${player.points.toLocaleString("en")} pts` : "";
  const won = seat === view.winner || seat === view.champion;
  /** @type {[boolean, string][]} */
  const states = [
    [won, "Winner"],
    [status !== "live", status],
    [seat === view.floor, "Buzzed in"],
    [seat === view.control, "In control"],
    [view.locked_out.includes(seat), "Locked out"],
  ];
  const [, state] = states.find(([holds]) => holds) || [true, points];
  const look = won || seat === view.floor || seat === view.control ? "lit" : status;
  if (high.length) return stand(player.name, high, 0, look, state);
  return stand(player.name, player.cards, player.total, look, state);
}

/**
 * @param {string} name
 * @param {string[]} cards
 * @param {number} total
 * @param {string} look
 * @param {string} state
 */
function stand(name, cards, total, look, state) {
  return make(
    "div",
    `stand ${look}`,
    make("h2", "", name),
    make("div", "hand", ...slots(cards)),
    make("p", "total", total > 0 && String(total)),
    make("p", "state", state),
  );
}
