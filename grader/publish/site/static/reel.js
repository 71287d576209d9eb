// A demo's frames, drawn ahead by Python, and look-ups among them.
// A frame has `at`, the number of each dial's stop, and `places`, where each grip then is.

export function least(items, cost) {
  let [best, lowest] = [undefined, Infinity];
  for (const item of items) {
    const now = cost(item);
    if (now < lowest) [best, lowest] = [item, now];
  }
  return best;
}

export async function loadReel(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return Object.assign(new Reel(), await new Response(unpacked).json());
}

class Reel {
  get first() {
    return this.closest(this.frames, this.dials.map((dial) => dial.start));
  }

  /** The frame whose dials, apart from those that are `free`, are nearest to `at`. */
  closest(frames, at, free = []) {
    const gap = (stop, n) => {
      if (stop === at[n] || free.includes(n)) return 0;
      const { kind, last } = this.dials[n];
      return kind === "menu" || kind === "toggle" ? 10 : 0.05 + Math.abs(stop - at[n]) / last;
    };
    return least(frames, (frame) => frame.at.reduce((sum, stop, n) => sum + gap(stop, n), 0));
  }

  /** Where these dials can go. The others stay put, unless that would leave nowhere to go. */
  choices(from, moves) {
    const along = ({ at }) =>
      this.frames.filter((frame) => frame.at.every((stop, n) => stop === at[n] || moves.includes(n)));
    const near = along(from);
    if (near.length > 1) return near;
    const moved = this.frames.filter(({ at }) => moves.some((n) => at[n] !== from.at[n]));
    return moved.length ? along(this.closest(moved, from.at, moves)) : near;
  }

  nearest(from, dial, stop) {
    return least(this.choices(from, [dial]), ({ at }) => Math.abs(at[dial] - stop));
  }

  /** One stop up or down, as `direction` is 1 or -1. */
  next(from, dial, direction) {
    const ahead = ({ at }) => (at[dial] - from.at[dial]) * direction;
    return least(this.choices(from, [dial]).filter((frame) => ahead(frame) > 0), ahead) ?? from;
  }

  exactly(from, dial, stop) {
    return this.closest(this.frames.filter(({ at }) => at[dial] === stop), from.at, [dial]);
  }

  /** The frame as the kit's view takes it, less the grips that need Python. */
  content(frame) {
    const content = JSON.parse(frame.pieces.map((piece) => this.pieces[piece]).join(this.joint));
    return { ...content, grips: this.drags.map(({ grip }) => content.grips[grip]) };
  }
}
