// Follows a gesture by finding the frame whose grip lies nearest to the pointer.

import { least } from "./reel.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
// How far an arrow key aims, in shares of the picture. It always reaches the next stop.
const NUDGE = 0.005;
const FAR_NUDGE = 0.05;

/** Returns a function from a touch and the frame that is showing to the frame to show. */
export function follower(reel) {
  const [across, up] = reel.scenes[0].size;
  const gap = ([x, y], [u, v], [heedsX, heedsY] = [1, 1]) =>
    Math.hypot(heedsX * (x - u) * across, heedsY * (y - v) * up);
  const nearest = (frames, from, { grip, heeds, anchors }, aim) =>
    least(frames, ({ places }) =>
      anchors.reduce(
        (sum, anchor) => sum + gap(places[anchor], from.places[anchor]) / 2,
        gap(places[grip], aim, heeds),
      ),
    );
  let pressed;

  function nudged({ key, shift }, from, drag) {
    if (!ARROWS[key]) return from;
    const [[dx, dy], [x, y]] = [ARROWS[key], from.places[drag.grip]];
    const isAhead = ({ places }) => (places[drag.grip][0] - x) * dx + (places[drag.grip][1] - y) * dy > 0;
    const reach = shift ? FAR_NUDGE : NUDGE;
    const ahead = reel.choices(from, drag.moves).filter(isAhead);
    return nearest(ahead, from, drag, [x + reach * dx, y + reach * dy]) ?? from;
  }

  return (touch, showing) => {
    const drag = reel.drags[touch.gesture];
    if (touch.kind === "key") return nudged(touch, showing, drag);
    const pointer = touch.trail.at(-1);
    if (touch.kind === "press") {
      pressed = { from: showing, pointer };
    }
    const jumps = touch.kind === "press" && drag.jumps;
    if (touch.kind !== "move" && !jumps) return showing;
    const start = pressed.from.places[drag.grip];
    const aim = drag.relative ? pointer.map((at, n) => start[n] + at - pressed.pointer[n]) : pointer;
    return nearest(reel.choices(showing, drag.moves), pressed.from, drag, aim);
  };
}
