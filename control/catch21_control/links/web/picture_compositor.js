// Puts layers on a canvas as paint/compositor.py does, repainting only where they have changed.
// It uses no WebGL, which CasparCG has off unless it is asked.

const MANY_CHANGES = 24;

/** @typedef {{image: ImageBitmap, left: number, top: number}} Sprite */
/** @typedef {{width: number, height: number, lens: number, opaque: boolean}} Format */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
/**
 * @typedef {object} Pose
 * @property {number} x
 * @property {number} y
 * @property {number} alpha
 * @property {number} across scale
 * @property {number} down scale
 * @property {number} angle degrees clockwise
 * @property {number} turn degrees about its upright axis, in perspective
 */
/** @typedef {{sprite: Sprite, pose: Pose, area: Area}} Layer */

export class Compositor {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = contextOf(canvas);
    this.scratch = contextOf(document.createElement("canvas"));
    /** @type {Layer[]} */
    this.shown = [];
    /** @type {Format | null} */
    this.format = null;
  }

  /**
   * @param {Sprite} sprite
   * @param {Pose} pose
   * @param {Format} format
   * @returns {Layer}
   */
  static layer(sprite, pose, format) {
    const [cos, sin] = direction(pose.angle);
    const { left, top, right, bottom } = uprightArea(sprite, pose, format.lens);
    const corners = [left, right].flatMap((x) => [top, bottom].map((y) => [x, y]));
    const xs = corners.map(([x, y]) => pose.x + x * cos - y * sin);
    const ys = corners.map(([x, y]) => pose.y + x * sin + y * cos);
    const area = {
      left: Math.floor(Math.min(...xs)) - 1,
      top: Math.floor(Math.min(...ys)) - 1,
      right: Math.ceil(Math.max(...xs)) + 1,
      bottom: Math.ceil(Math.max(...ys)) + 1,
    };
    return { sprite, pose, area };
  }

  /**
   * @param {Layer[]} layers back to front; one that has not changed is the same object
   * @param {Format} format
   */
  show(layers, format) {
    const context = this.context;
    let damage = merged(changedAreas(this.shown, layers));
    if (format !== this.format) {
      context.canvas.width = format.width;
      context.canvas.height = format.height;
      damage = [{ left: 0, top: 0, right: format.width, bottom: format.height }];
    }
    this.shown = layers;
    this.format = format;
    for (const area of damage) {
      const [width, height] = [area.right - area.left, area.bottom - area.top];
      context.save();
      context.beginPath();
      context.rect(area.left, area.top, width, height);
      context.clip();
      context.clearRect(area.left, area.top, width, height);
      for (const layer of layers) if (overlap(layer.area, area)) this.draw(layer, format.lens);
      context.restore();
    }
  }

  /**
   * @param {Layer} layer
   * @param {number} lens
   */
  draw({ sprite, pose }, lens) {
    const context = this.context;
    const [cos, sin] = direction(pose.angle);
    context.globalAlpha = Math.max(0, Math.min(1, pose.alpha));
    context.setTransform(cos, sin, -sin, cos, pose.x, pose.y);
    if (pose.turn) {
      this.drawTurned(sprite, pose, lens);
    } else {
      context.scale(pose.across, pose.down);
      context.drawImage(sprite.image, sprite.left, sprite.top);
    }
  }

  /**
   * A canvas has no perspective, so the sprite is drawn in upright strips, each at its own depth.
   * They are joined on whole pixels of a second canvas, where they leave no seams.
   * @param {Sprite} sprite
   * @param {Pose} pose
   * @param {number} lens
   */
  drawTurned(sprite, pose, lens) {
    const area = uprightArea(sprite, pose, lens);
    const [left, top] = [Math.floor(area.left), Math.floor(area.top)];
    const [width, height] = [Math.ceil(area.right) - left, Math.ceil(area.bottom) - top];
    if (area.right - area.left < 1 || height < 1) return;
    const [cos, sin] = direction(pose.turn);
    const scratch = this.scratch;
    if (scratch.canvas.width < width) scratch.canvas.width = width;
    if (scratch.canvas.height < height) scratch.canvas.height = height;
    scratch.setTransform(1, 0, 0, 1, 0, 0);
    scratch.clearRect(0, 0, width + 1, height + 1);
    /** @param {number} x on screen */
    const unturned = (x) => x / (cos + (x * sin) / lens);
    // A strip is narrow enough that its edge steps by under half a pixel.
    const slope = Math.abs((height * sin) / (2 * lens * cos));
    const step = Math.max(1, Math.min(8, Math.floor(0.5 / slope)));
    for (let x = left; x < left + width; x += step) {
      const [from, to] = [unturned(x), unturned(x + step)];
      const across = step / (to - from);
      const down = 1 / (1 - ((from + to) * sin) / (2 * lens));
      scratch.save();
      scratch.beginPath();
      scratch.rect(x - left, 0, step, height);
      scratch.clip();
      const shift = x - left - from * across;
      scratch.setTransform(across * pose.across, 0, 0, down * pose.down, shift, -top);
      scratch.drawImage(sprite.image, sprite.left, sprite.top);
      scratch.restore();
    }
    this.context.drawImage(scratch.canvas, 0, 0, width, height, left, top, width, height);
  }
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {number} degrees */
function direction(degrees) {
  const radians = (degrees * Math.PI) / 180;
  return [Math.cos(radians), Math.sin(radians)];
}

/**
 * What a sprite covers around its origin once it is scaled and turned, before its angle.
 * @param {Sprite} sprite
 * @param {Pose} pose
 * @param {number} lens
 * @returns {Area}
 */
function uprightArea({ image, left, top }, pose, lens) {
  const [cos, sin] = direction(pose.turn);
  const xs = [];
  const ys = [];
  for (const x of [left * pose.across, (left + image.width) * pose.across]) {
    const depth = Math.max(0.1, 1 - (x * sin) / lens);
    xs.push((x * cos) / depth);
    ys.push((top * pose.down) / depth, ((top + image.height) * pose.down) / depth);
  }
  return {
    left: Math.min(...xs),
    top: Math.min(...ys),
    right: Math.max(...xs),
    bottom: Math.max(...ys),
  };
}

/**
 * The areas of layers that came, went or changed places in the stack.
 * @param {Layer[]} before
 * @param {Layer[]} after
 */
function changedAreas(before, after) {
  const [was, now] = [new Set(before), new Set(after)];
  const stayed = after.filter((layer) => was.has(layer));
  const moved = before.filter((layer) => now.has(layer)).filter((layer, n) => layer !== stayed[n]);
  const gone = before.filter((layer) => !now.has(layer));
  const come = after.filter((layer) => !was.has(layer));
  return [...moved, ...gone, ...come].map((layer) => layer.area);
}

/**
 * Boxes that cover these areas, and do not overlap.
 * @param {Area[]} areas
 */
function merged(areas) {
  /** @type {Area[]} */
  let boxes = [];
  for (let area of areas) {
    for (;;) {
      const touching = boxes.filter((box) => overlap(box, area));
      if (!touching.length) break;
      boxes = boxes.filter((box) => !touching.includes(box));
      area = touching.reduce(around, area);
    }
    boxes.push(area);
  }
  return boxes.length > MANY_CHANGES ? [boxes.reduce(around)] : boxes;
}

/**
 * @param {Area} one
 * @param {Area} other
 */
function overlap(one, other) {
  return (
    one.left < other.right &&
    other.left < one.right &&
    one.top < other.bottom &&
    other.top < one.bottom
  );
}

/**
 * @param {Area} one
 * @param {Area} other
 * @returns {Area}
 */
function around(one, other) {
  return {
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  };
}
