// Dresses a page in the colours of the show's theme.

/** @typedef {number[]} Colour red, green and blue, from 0 to 255 */

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];

/** @param {Record<string, string>} colours each as #rrggbb */
export function wear(colours) {
  // The pages' text is white in every theme, so what lies behind it is kept dark.
  const backdrop = noBrighter(parse(colours.backdrop), 40);
  const panel = noBrighter(parse(colours.panel), 80);
  const light = noBrighter(parse(colours.light), 120);
  const trim = noDarker(parse(colours.trim), 160);
  const shades = {
    backdrop,
    light,
    trim,
    night: mix(backdrop, BLACK, 0.45),
    dusk: mix(backdrop, light, 0.2),
    pool: mix(light, backdrop, 0.3),
    panel: mix(panel, light, 0.15),
    edge: mix(panel, trim, 0.33),
    dim: mix(panel, trim, 0.6),
  };
  for (const [name, shade] of Object.entries(shades)) {
    document.documentElement.style.setProperty(`--${name}`, `rgb(${shade.map(Math.round)})`);
  }
}

/** @param {string} hex */
function parse(hex) {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

/** @type {(from: Colour, to: Colour, share: number) => Colour} */
const mix = (from, to, share) => from.map((part, at) => part + (to[at] - part) * share);

/** @type {(colour: Colour) => number} */
const brightness = ([red, green, blue]) => 0.21 * red + 0.72 * green + 0.07 * blue;

/** @type {(colour: Colour, most: number) => Colour} */
const noBrighter = (colour, most) => mix(colour, BLACK, Math.max(0, 1 - most / brightness(colour)));

/** @type {(colour: Colour, least: number) => Colour} */
const noDarker = (colour, least) =>
  mix(colour, WHITE, Math.max(0, 1 - (255 - least) / (255 - brightness(colour))));
