// The remote: the console's top line and its lit actions, for a presenter who is walking about.

import { actionButton, button, crewPage, wordOf } from "./crew.js";
import { byId, fill, SUITS } from "./elements.js";
import { drawMessage, drawQuestion, drawTable } from "./game_panels.js";

/** @typedef {import("./views").RemoteView} RemoteView */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const ROLLS = {
  open: "Titles",
  meet: "Meet",
  prize: "Prize",
  break: "Break",
  back: "Back",
  credits: "Credits",
  off: "Roll off",
};
const STEADY = ["undo", "put-back", "hold", "resume"];
const LESSER = ["buzz", "timeout", "skip", "redo"];

/** What is open in place of the actions: "rolls", "ranks", or the rank of a card being typed. */
let drawer = "";

/** @param {string} which */
function openDrawer(which) {
  drawer = which;
  page.redraw();
}

/** @param {RemoteView} view */
function draw(view) {
  /** @param {string} command */
  const send = (command) => page.send(command, view.revision, () => openDrawer(""));
  if (drawer !== "rolls" && !view.card_due) drawer = "";
  drawMessage(byId("message"), view);
  fill(byId("line"), view.waiting);
  byId("start").hidden = !view.may_start;
  drawQuestion(
    byId("question"),
    { ...view, host_card: view.question && view.host_card },
    page.age(),
  );
  drawTable(byId("table"), view);
  drawActions(view, send);
  fill(byId("drawer"), ...drawerButtons(view, send));
  byId("drawer").hidden = !drawer;
  byId("actions").hidden = byId("lesser").hidden = Boolean(drawer);
}

/**
 * @param {RemoteView} view
 * @param {(command: string) => void} send
 */
function drawActions(view, send) {
  // As on the console, Undo takes back a card that has just been held, not the ruling before it.
  const puttingBack = view.actions.some((action) => wordOf(action) === "put-back");
  const actions = view.actions.filter((action) => !(puttingBack && wordOf(action) === "undo"));
  const steady = actions.filter((action) => STEADY.includes(wordOf(action)));
  const lit = actions.filter((action) => action.enabled && !steady.includes(action));
  const lesser = lit.filter((action) => LESSER.includes(wordOf(action)));
  const main = lit.filter((action) => !lesser.includes(action));
  const [exposed] = view.card_due ? view.exposed : [];
  fill(
    byId("actions"),
    ...main.map((action) => actionButton(action, send)),
    exposed && button("Same card again", () => send(`card ${exposed}`)),
  );
  fill(
    byId("lesser"),
    ...lesser.map((action) => actionButton(action, send, shortLabel(action))),
    view.card_due && button("Enter a real card", () => openDrawer("ranks")),
  );
  fill(
    byId("steady"),
    ...steady.map((action) => {
      const label = wordOf(action) === "put-back" ? "Undo the held card" : action.label;
      const [word, ...what] = label.split(" ");
      return actionButton({ ...action, outcome: what.join(" ") }, send, word);
    }),
    button(drawer ? "Close" : "Roll…", () => openDrawer(drawer ? "" : "rolls")),
  );
}

/** @param {import("./views").Action} action four of these share a row */
function shortLabel(action) {
  const [word, seat] = action.command.split(" ");
  if (word === "redo") return "Redo";
  return word === "buzz" && action.label.length > 22 ? `Seat ${seat} buzzes` : action.label;
}

/**
 * @param {RemoteView} view
 * @param {(command: string) => void} send
 */
function drawerButtons(view, send) {
  if (!drawer) return [];
  if (drawer === "rolls") {
    return Object.entries(ROLLS).map(([roll, label]) => button(label, () => send(`roll ${roll}`)));
  }
  if (drawer === "ranks") return RANKS.map((rank) => button(rank, () => openDrawer(rank), "rank"));
  return Object.entries(SUITS).map(([suit, name]) => {
    const card = drawer + suit;
    const seen = view.seen.includes(card) ? "unlit" : "";
    const made = button("", () => send(`card ${card}`), `suit suit-${suit} ${seen}`);
    made.setAttribute("aria-label", `${drawer} of ${name}`);
    return made;
  });
}

const page = crewPage(draw);

byId("start").addEventListener("submit", (event) => {
  event.preventDefault();
  page.start(Array.from(byId("start").querySelectorAll("input"), (field) => field.value));
});
