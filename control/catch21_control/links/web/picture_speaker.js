// Plays the stretches of sound that the renderer has mixed, end to end and in time with the picture.

const RATE = 48000;
// The sound card's clock drifts from the renderer's. It is set right in each silence, and in the
// middle of a sound only once it is this far out.
const DRIFT_S = 0.08;
const SOONEST_S = 0.01;

export class Speaker {
  constructor() {
    this.context = new AudioContext({ sampleRate: RATE }); // before Chromium 74, the card's rate
    /** @type {{node: AudioBufferSourceNode, from: number, to: number}[]} */
    this.playing = [];
    this.shift = 0; // seconds from the renderer's clock to the context's
    // An ordinary browser, unlike a mixer's, makes no sound until it is touched.
    for (const touch of ["click", "keydown"]) addEventListener(touch, () => this.context.resume());
  }

  state() {
    return this.context.state === "running" ? "playing" : "blocked";
  }

  /**
   * @param {number} sample at which the stretch starts
   * @param {ArrayBuffer[]} pieces
   * @param {number} moment of the picture now, on the renderer's clock
   */
  play(sample, pieces, moment) {
    const context = this.context;
    if (context.state !== "running") return;
    const [rate, now] = [context.sampleRate, context.currentTime];
    this.playing = this.playing.filter((each) => each.to > now);
    if (Math.abs(now - moment - this.shift) > DRIFT_S) this.cut(-Infinity);
    if (!this.playing.length) this.shift = now - moment;
    const samples = joined(pieces);
    const count = samples.length / 2 - 1;
    const first = Math.max(this.frameAt(sample), Math.ceil((now + SOONEST_S) * rate));
    const end = this.frameAt(sample + count);
    if (end <= first) return;
    const buffer = context.createBuffer(2, end - first, rate);
    const start = ((first - this.frameAt(0)) * RATE) / rate - sample;
    for (const side of [0, 1]) {
      const out = buffer.getChannelData(side);
      for (let n = 0; n < out.length; n++) {
        const at = Math.max(0, start + (n * RATE) / rate);
        const whole = Math.min(Math.floor(at), count - 1);
        const [one, next] = [samples[2 * whole + side], samples[2 * whole + 2 + side]];
        out[n] = (one + (next - one) * (at - whole)) / 32767;
      }
    }
    const node = context.createBufferSource();
    node.buffer = buffer;
    node.connect(context.destination);
    node.start(first / rate);
    this.playing.push({ node, from: first / rate, to: end / rate });
  }

  /** @param {number} sample from which on nothing that has been sent is to play */
  cut(sample) {
    const { sampleRate, currentTime } = this.context;
    const soonest = Math.ceil((currentTime + SOONEST_S) * sampleRate);
    const at = Math.max(this.frameAt(sample), soonest) / sampleRate;
    for (const each of this.playing.filter((stretch) => stretch.to > at)) {
      each.node.stop(at);
      each.to = at;
    }
    this.playing = sample === -Infinity ? [] : this.playing.filter((each) => each.from < each.to);
  }

  /**
   * The context's first sample frame at or after this sample of the renderer's.
   * @param {number} sample
   */
  frameAt(sample) {
    const rate = this.context.sampleRate;
    return Math.ceil(sample * (rate / RATE)) + Math.round(this.shift * rate);
  }
}

/** @param {ArrayBuffer[]} pieces */
function joined(pieces) {
  const all = new Int16Array(pieces.reduce((sum, piece) => sum + piece.byteLength / 2, 0));
  let at = 0;
  for (const piece of pieces) {
    all.set(new Int16Array(piece), at);
    at += piece.byteLength / 2;
  }
  return all;
}
