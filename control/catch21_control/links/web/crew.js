// What the host's, the judge's and the remote's pages share: their link, and their buttons.

import { connect } from "./connection.js";
import { byId, fill, make, onNewShape, stayAwake } from "./elements.js";
import { wear } from "./look.js";

const DOUBLE_TAP_MS = 250;
const REFUSAL_MS = 4000;

/** @type {Record<string, string>} */
const TROUBLES = {
  connecting: "Connecting…",
  lost: "Not connected: trying again",
  revoked: "This link has been revoked: ask the operator for a new code",
};

/**
 * @template {import("./views").HostView & {revision?: number}} View
 * @param {(view: View) => void} draw
 */
export function crewPage(draw) {
  /** @type {View | null} */
  let view = null;
  /** @type {(() => void) | null} */
  let onAccepted = null;
  let trouble = TROUBLES.connecting;
  let refusal = "";
  let refusalTimer = 0;
  let awaitingReply = false;
  let justTapped = false;
  let touching = false;
  let behind = false;
  let viewCameAt = 0;

  /** A button that was replaced under a finger would lose its tap, so that waits for the lift. */
  function redraw() {
    behind = touching;
    if (view && !touching) {
      fill(byId("title"), view.hold ? "On hold" : view.stage_title);
      draw(view);
    }
    showState();
  }

  function showState() {
    document.body.classList.toggle("lost", Boolean(trouble));
    fill(byId("banner"), trouble || refusal);
    byId("banner").hidden = !(trouble || refusal);
    for (const each of document.querySelectorAll("button")) {
      const busy = Boolean(trouble) || awaitingReply || justTapped;
      each.disabled = busy || each.classList.contains("unlit");
    }
  }

  /** @param {string} why */
  function showRefusal(why) {
    refusal = why;
    clearTimeout(refusalTimer);
    if (why) refusalTimer = setTimeout(showRefusal, REFUSAL_MS, "");
    showState();
  }

  const engine = connect({
    onMessage(message) {
      if (message.type === "alive") {
        engine.send({ type: "alive" });
      } else if (message.type === "view") {
        [view, trouble, viewCameAt] = [message.view, "", performance.now()];
        redraw();
      } else if (message.type === "look") {
        wear(message.colours);
      } else if (message.type === "reply") {
        awaitingReply = false;
        if (!message.error && onAccepted) onAccepted();
        showRefusal(message.error || "");
      }
    },
    onState(state) {
      if (state === "open") return;
      [trouble, awaitingReply] = [TROUBLES[state], false];
      showState();
    },
  });

  addEventListener("pointerdown", () => {
    touching = true;
  });
  for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(name, () => setTimeout(lift, 50));
  }
  function lift() {
    touching = false;
    if (behind) redraw();
  }

  onNewShape(redraw);
  stayAwake();

  return {
    redraw,
    /** @param {string[]} names */
    start(names) {
      onAccepted = null;
      awaitingReply = engine.send({ type: "start", names });
      showState();
    },
    /** How long ago the view came, in seconds. */
    age: () => (performance.now() - viewCameAt) / 1000,
    /**
     * @param {string} text
     * @param {number} revision of the view that the tap was made on
     * @param {() => void} [accepted]
     */
    send(text, revision, accepted) {
      onAccepted = accepted || null;
      awaitingReply = engine.send({ type: "command", text, revision });
      justTapped = true;
      setTimeout(() => {
        justTapped = false;
        showState();
      }, DOUBLE_TAP_MS);
      showState();
    },
  };
}

/** @type {Record<string, string>} */
const TONES = { correct: "right", wrong: "wrong", freeze: "freeze", resume: "resume" };

/** @param {import("./views").Action} action */
export function wordOf(action) {
  return action.command.split(" ")[0];
}

/**
 * @param {string} label
 * @param {() => void} tapped
 * @param {string} [classes]
 * @param {string} [detail]
 */
export function button(label, tapped, classes = "", detail = "") {
  const wordy = label.length > 22 ? "wordy" : "";
  const made = make("button", `${classes} ${wordy}`, label, detail && make("small", "", detail));
  made.type = "button";
  made.addEventListener("click", tapped);
  return made;
}

/**
 * One that would throw the money away takes a second tap.
 * @param {import("./views").Action} action
 * @param {(command: string) => void} send
 * @param {string} [label]
 */
export function actionButton(action, send, label = action.label) {
  let confirmed = !action.costly;
  const tone = action.enabled ? TONES[wordOf(action)] || "" : "unlit";
  const made = button(label, tapped, action.costly ? "costly" : tone, action.outcome);
  made.dataset.command = action.command;
  function tapped() {
    if (confirmed) return send(action.command);
    fill(made, "Tap again", make("small", "", `${label}: ${action.outcome}`));
    setTimeout(() => {
      confirmed = true;
    }, DOUBLE_TAP_MS);
  }
  return made;
}
