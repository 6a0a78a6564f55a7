// The browser source: it composites the sprites and plays the sound that it is sent, and knows
// nothing of the game. Whatever goes wrong, it keeps its last frame and shows no message.
// The messages are described in catch21_graphics/outputs/browser/messages.py.
// Like every picture_ module, it keeps to what Chromium 71 (CasparCG 2.3) can run.

import { connect } from "./connection.js";
import { Compositor } from "./picture_compositor.js";
import { Speaker } from "./picture_speaker.js";

// Picture and sound both play this long after they are made, which evens out the network.
const DELAY_S = 0.1;
const CLOCK_READINGS = 10;
const RESIZE_REST_MS = 400;
const TALLEST = 2160;
const RETRY_MS = 2000;

/** @typedef {import("./picture_compositor.js").Sprite} Sprite */
/** @typedef {import("./picture_compositor.js").Layer} Layer */
/** @typedef {import("./picture_compositor.js").Format} Format */

/** What has come since a `start` message. */
class Stream {
  /** @param {Format} format */
  constructor(format) {
    this.format = format;
    /** @type {Map<number, Sprite>} */
    this.sprites = new Map();
    /** @type {Layer[]} */
    this.layers = [];
    /** @type {{at: number, layers: Layer[]}[]} */
    this.frames = [];
    /** @type {number[]} */
    this.lags = [];
    // Sprites decode in the background, and each message waits for those before it.
    /** @type {Promise<unknown>} */
    this.turn = Promise.resolve();
  }

  /** @param {number} now on the renderer's clock */
  readClock(now) {
    this.lags = [...this.lags, performance.now() / 1000 - now].slice(-CLOCK_READINGS);
  }

  /** The moment to show now, on the renderer's clock. */
  moment() {
    return performance.now() / 1000 - Math.min(...this.lags) - DELAY_S;
  }

  /** @param {{at: number, layers: number[][], forget: number[]}} frame */
  addFrame(frame) {
    /** @type {Layer[]} */
    const layers = [];
    for (const each of frame.layers) {
      if (each.length === 2) {
        layers.push(...this.layers.slice(each[0], each[0] + each[1]));
        continue;
      }
      const [id, x, y, alpha, across = 1, down = 1, angle = 0, turn = 0] = each;
      const sprite = /** @type {Sprite} */ (this.sprites.get(id));
      layers.push(
        Compositor.layer(sprite, { x, y, alpha, across, down, angle, turn }, this.format),
      );
    }
    for (const id of frame.forget) this.sprites.delete(id);
    this.layers = layers;
    this.frames.push({ at: frame.at, layers });
  }

  /** The newest frame that is due. Those before it are skipped. */
  takeFrame() {
    const now = this.moment();
    return this.frames.splice(0, this.frames.filter((frame) => frame.at <= now).length).pop();
  }
}

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const compositor = new Compositor(canvas);
const silent =
  /\/link\/podium/.test(location.pathname) || /[?&]sound=off(&|$)/.test(location.search);
const speaker = silent ? null : new Speaker();
/** @type {Stream | null} */
let stream = null;
/** @type {ArrayBuffer[]} */
let pieces = [];
/** @type {"loading" | "showing" | "failed"} */
let picture = "loading";
let drawWanted = false;
let resizing = 0;

const link = connect({
  onState() {},
  onOpen() {
    pieces = [];
    askForPicture();
  },
  onBinary: (data) => pieces.push(data),
  onMessage: hear,
  silenceMs: 8000,
});

/** @param {any} message */
function hear(message) {
  if (message.type === "alive") {
    draw(); // a source that is hidden gets no animation frames
    link.send({ type: "health", picture, sound: speaker ? speaker.state() : "off" });
    return;
  }
  const data = pieces;
  pieces = [];
  if (message.type === "start") stream = new Stream(message);
  const own = stream;
  if (!own) return;
  if (message.type === "start" || message.type === "clock") {
    own.readClock(message.now);
  } else if (message.type === "sound") {
    if (speaker) speaker.play(message.sample, data, own.moment());
  } else if (message.type === "cut") {
    if (speaker) speaker.cut(message.sample);
  } else if (message.type === "sprite") {
    const decoding = createImageBitmap(new Blob(data, { type: "image/png" }));
    const { id, left, top } = message;
    decoding.catch(() => {}); // it fails again in its turn
    inTurn(own, () => decoding.then((image) => own.sprites.set(id, { image, left, top })));
  } else if (message.type === "frame") {
    inTurn(own, () => {
      own.addFrame(message);
      drawSoon();
    });
  } else if (message.type === "mark") {
    inTurn(own, () => link.send(message));
  }
}

/**
 * @param {Stream} own
 * @param {() => unknown} step
 */
function inTurn(own, step) {
  own.turn = own.turn.then(() => own === stream && step()).catch(() => own === stream && fail());
}

function fail() {
  picture = "failed";
  stream = null;
  setTimeout(askForPicture, RETRY_MS);
}

function drawSoon() {
  if (drawWanted) return;
  drawWanted = true;
  requestAnimationFrame(() => {
    drawWanted = false;
    draw();
    if (stream && stream.frames.length) drawSoon();
  });
}

function draw() {
  const frame = stream && stream.takeFrame();
  if (!stream || !frame) return;
  try {
    compositor.show(frame.layers, stream.format);
    document.documentElement.classList.toggle("opaque", stream.format.opaque);
    picture = "showing";
    canvas.dataset.at = String(frame.at);
  } catch (_) {
    fail();
  }
}

function wantedHeight() {
  return Math.round(Math.min(innerHeight, (innerWidth * 9) / 16) * devicePixelRatio);
}

function askForPicture() {
  link.send({ type: "size", height: wantedHeight() });
}

// Another size means loading every sprite again, so the picture is only ever made larger.
function growPicture() {
  const height = stream ? stream.format.height : Infinity;
  if (height < TALLEST && wantedHeight() > height * 1.15) askForPicture();
}

addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(growPicture, RESIZE_REST_MS);
});
// A graphics driver that restarts empties the canvas, and may take the sprites with it.
canvas.addEventListener("contextrestored", askForPicture);
addEventListener("dblclick", () => {
  const page = document.documentElement;
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) page.requestFullscreen().catch(() => {});
});
