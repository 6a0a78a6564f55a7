// The host's screen: what to say, the question with its answer, and the contestant's choices.

import { crewPage } from "./crew.js";
import { byId, fill, make } from "./elements.js";
import { drawMessage, drawQuestion, drawTable } from "./game_panels.js";

/** @param {import("./views").HostView} view */
function draw(view) {
  drawMessage(byId("message"), view);
  fill(byId("line"), view.host_line || view.waiting);
  drawQuestion(byId("question"), view, page.age());
  const choices = view.legal_choices.map((choice) =>
    make("p", "", choice.label, choice.outcome && make("small", "", choice.outcome)),
  );
  fill(byId("options"), ...choices);
  drawTable(byId("table"), view);
}

const page = crewPage(draw);
