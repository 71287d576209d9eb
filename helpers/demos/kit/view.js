// Shows the frames that Python makes, and passes on events. It knows no maths.
// `mount` needs no kernel: give it scenes and frames from anywhere.

const FRAMES_AHEAD = 60;
const DRAG_PIXELS = 4;
const QUIET_MS = 500;
const PATIENCE_MS = 4000;
const KEYS = /^(Arrow\w+|Enter|n|N)$/;
const NO_ANSWER = "Python is not answering. If no cell is running, run all the cells again.";

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function place(element, [left, bottom, width, height]) {
  const percent = (share) => (share === undefined ? "" : `${100 * share}%`);
  const sides = { left, bottom, width, height };
  for (const side in sides) element.style[side] = percent(sides[side]);
}

async function decoded(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return image;
}

// The codes are matplotlib's: 1 moves, 2 is a line, 3 and 4 are curves, and 5 closes.
function pathOf({ points: p, codes }) {
  const path = new Path2D();
  for (let i = 0; i < p.length; i += 2) {
    const code = codes ? codes[i / 2] : i ? "2" : "1";
    if (code === "1") path.moveTo(p[i], p[i + 1]);
    else if (code === "2") path.lineTo(p[i], p[i + 1]);
    else if (code === "3") path.quadraticCurveTo(...p.slice(i, (i += 2) + 2));
    else if (code === "4") path.bezierCurveTo(...p.slice(i, (i += 4) + 2));
    else path.closePath();
  }
  return path;
}

function useStyle(pen, style) {
  pen.restore();
  pen.save();
  if (style.box) {
    pen.beginPath();
    pen.rect(...style.box);
    pen.clip();
  }
  if (style.clip) pen.clip(pathOf(style.clip));
  if (style.fill) pen.fillStyle = style.fill;
  if (style.stroke) {
    pen.strokeStyle = style.stroke;
    [pen.lineWidth, pen.lineCap, pen.lineJoin, pen.lineDashOffset] = style.pen;
    pen.setLineDash(style.pen[4]);
  }
}

// Edges fall on whole pixels of the screen, or seams would show between the cells.
function paintCells(pen, { xs, ys, cells }) {
  const { a, d, f } = pen.getTransform();
  const across = xs.map((x) => Math.round(a * x) / a);
  const up = ys.map((y) => (Math.round(d * y + f) - f) / d);
  const bytes = atob(cells);
  for (let row = 0, at = 0; row < ys.length - 1; row++) {
    for (let column = 0; column < xs.length - 1; column++) {
      const next = () => bytes.charCodeAt(at++);
      pen.fillStyle = `rgba(${next()},${next()},${next()},${next() / 255})`;
      const [x, y] = [across[column], up[row]];
      pen.fillRect(x, y, across[column + 1] - x, up[row + 1] - y);
    }
  }
}

function paintShape(pen, mark, style) {
  const path = (mark.path ??= pathOf(mark));
  const places = mark.places ?? [0, 0];
  const base = pen.getTransform();
  for (let i = 0; i < places.length; i += 2) {
    pen.translate(places[i], places[i + 1]);
    if (style.fill) pen.fill(path);
    if (style.stroke) pen.stroke(path);
    pen.setTransform(base);
  }
}

function paintMarks(pen, marks, scene) {
  let style;
  for (const mark of marks) {
    if (mark.style) useStyle(pen, (style = mark.style));
    if (mark.points) paintShape(pen, mark, style);
    else if (mark.cells) paintCells(pen, mark);
    else if (mark.image) {
      const [left, top, right, bottom] = mark.box;
      useStyle(pen, {});
      pen.transform(1, 0, 0, -1, 0, scene.size[1]);
      pen.drawImage(mark.bitmap, left, top, right - left, bottom - top);
    } else paintMarks(pen, scene.pieces[mark.piece], scene);
  }
}

/** Sends one touch at a time. While it waits, moves merge into one, so a drag never queues. */
function touchSender(send, warn) {
  const waiting = [];
  let unanswered = null;
  let timer;
  function flush() {
    if (unanswered || !waiting.length) return;
    unanswered = 1 + Math.floor(Math.random() * 2 ** 30);
    timer = setTimeout(warn, PATIENCE_MS, NO_ANSWER);
    send({ type: "touch", number: unanswered, ...waiting.shift() });
  }
  return {
    touch(event) {
      const last = waiting.at(-1);
      if (event.kind === "move" && last?.kind === "move") last.trail.push(...event.trail);
      else if (!(event.repeat && last)) waiting.push(event);
      flush();
    },
    heard(number) {
      if (number !== unanswered) return;
      unanswered = null;
      clearTimeout(timer);
      warn("");
      flush();
    },
  };
}

/** The area and the knob of one gesture. The knob takes the keyboard, if there is one. */
function addGrip(stage, grip, touch, hint) {
  const area = grip.area && add(stage, "div", "demo-area");
  const knob = grip.knob && add(stage, "div", `demo-knob ${grip.cursor ? "demo-cursor" : ""}`);
  const keyed = knob || area;
  keyed.tabIndex = 0;
  keyed.role = "application";
  keyed.ariaLabel = `${grip.label}. ${grip.keys}`;
  keyed.dataset.lmSuppressShortcuts = "true";
  keyed.onfocus = () => keyed.matches(":focus-visible") && hint(`Now on ${keyed.ariaLabel}`);
  keyed.onblur = () => hint("");
  keyed.onkeydown = (event) => {
    if (!KEYS.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    touch({ kind: "key", key: event.key, shift: event.shiftKey, repeat: event.repeat });
  };
  for (const part of [area, knob].filter(Boolean)) {
    part.onpointerdown = (down) => {
      if (down.button || !down.isPrimary) return;
      down.preventDefault();
      part.setPointerCapture(down.pointerId);
      const box = stage.getBoundingClientRect();
      const ring = part.getBoundingClientRect();
      // A knob keeps its distance from the pointer, so that it does not jump when grabbed.
      const dx = part === knob ? ring.x + ring.width / 2 - down.clientX : 0;
      const dy = part === knob ? ring.y + ring.height / 2 - down.clientY : 0;
      const trail = ({ clientX, clientY }) => [
        [(clientX + dx - box.left) / box.width, (box.bottom - clientY - dy) / box.height],
      ];
      let dragging = false;
      touch({ kind: "press", trail: trail(down) });
      part.onpointermove = (move) => {
        const far = Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY);
        if ((dragging ||= far > DRAG_PIXELS)) touch({ kind: "move", trail: trail(move) });
      };
      part.onpointerup = (up) => touch({ kind: "release", trail: trail(up) });
      part.onlostpointercapture = () => (part.onpointermove = part.onpointerup = null);
    };
  }
  return (now) => {
    if (area) place(area, now.area);
    if (knob) place(knob, now.knob);
  };
}

/** Plays a film at its own rate, asking for frames a little ahead of need. */
function playFilm({ film, first, count, rate }, send, show) {
  let frames = new Map();
  let [clock, wanted, take, asked] = [first, first, 0, false];
  let shown, step, before;
  let request = requestAnimationFrame(tick);

  function ask() {
    if (asked || wanted >= count || wanted > clock + FRAMES_AHEAD) return;
    asked = true;
    send({ type: "more", film, take, first: wanted });
  }
  function tick(now) {
    request = requestAnimationFrame(tick);
    // The clock waits for frames that are late, and for a tab that was hidden.
    const passed = (Math.min(now - (before ?? now), 100) * rate) / 1000;
    before = now;
    if (frames.size) clock = Math.min(clock + passed, wanted - 1);
    const index = Math.round(clock);
    if (index !== shown && frames.has(index)) {
      const frame = JSON.parse(frames.get((shown = index)));
      step = frame.step;
      show(frame);
      if (index === count - 1) return pause({ by: 0 });
    }
    ask();
  }
  function stop() {
    cancelAnimationFrame(request);
  }
  function pause({ by }) {
    stop();
    send({ type: "paused", film, step: step === undefined ? null : step + by });
  }
  ask();
  return {
    film,
    pause,
    stop,
    remake() {
      [frames, wanted, shown] = [new Map(), Math.round(clock), undefined];
      take++;
    },
    frames(reply) {
      asked = false;
      if (reply.take !== take) return;
      for (const frame of reply.frames) frames.set(wanted++, frame);
    },
  };
}

/** Builds a demo's picture and readout inside `el`. Events go to `send`. */
export function mount(el, { send = () => {}, hint = "", onStep = () => {} } = {}) {
  const room = add(el, "div", "demo-room");
  const stage = add(room, "div", "demo-stage");
  let background = add(stage, "img", "", { alt: "" });
  const canvas = add(stage, "canvas", "", { "aria-hidden": "true" });
  const covers = add(stage, "div", "demo-covers");
  const readout = add(el, "div", "demo-readout");
  const help = add(el, "div", "demo-hint");
  const spoken = add(el, "div", "demo-spoken", { role: "status" });
  const pen = canvas.getContext("2d");
  const say = (words) => help.textContent !== (words || hint) && (help.textContent = words || hint);
  const sender = touchSender(send, say);
  let scene, frame, shownReadout, grips, film, quiet;
  let [ready, latest, width] = [null, null, 0];
  say("");

  function paint() {
    if (!frame || !width) return;
    const [across, up] = scene.size;
    const height = Math.round((width * up) / across);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(width / across, 0, 0, -height / up, 0, height);
    pen.clearRect(0, 0, across, up);
    pen.save();
    paintMarks(pen, frame.marks, scene);
    pen.restore();
    canvas.dispatchEvent(new Event("demo-painted", { bubbles: true }));
  }
  function showCovers() {
    if (covers.children.length === frame.covers.length) return;
    const focused = covers.contains(document.activeElement);
    covers.replaceChildren();
    for (const box of frame.covers) place(add(covers, "div", "demo-cover"), box);
    if (focused) readout.focus({ preventScroll: true });
    if (!covers.lastChild) return;
    add(covers.lastChild, "span", "").textContent = "Make your prediction first.";
    const button = add(covers.lastChild, "button", "demo-reveal", { type: "button" });
    button.textContent = "Reveal";
    button.onclick = () => send({ type: "reveal" });
  }
  function showReadout() {
    if (frame.readout === shownReadout) return;
    // A screen reader hears where the numbers settle, not every frame on the way.
    clearTimeout(quiet);
    if (shownReadout !== undefined) {
      quiet = setTimeout(() => (spoken.textContent = readout.textContent), QUIET_MS);
    }
    readout.innerHTML = shownReadout = frame.readout;
  }
  function bitmaps(marks) {
    const load = async (mark) => (mark.bitmap = await decoded(mark.image));
    return marks.filter((mark) => mark.image).map(load);
  }
  async function show(next) {
    latest = next;
    const [loaded] = await Promise.all([ready, ...bitmaps(next.marks)]);
    if (next !== latest) return;
    if (loaded !== scene) {
      scene = loaded;
      background.replaceWith((background = scene.element));
      room.style.setProperty("--demo-aspect", scene.size[0] / scene.size[1]);
    }
    frame = next;
    grips ??= frame.grips.map((grip, gesture) =>
      addGrip(stage, grip, (event) => sender.touch({ gesture, ...event }), say),
    );
    grips.forEach((move, gesture) => move(frame.grips[gesture]));
    showCovers();
    showReadout();
    paint();
    if (frame.step !== null) onStep(frame.step);
  }
  async function load(next) {
    [next.element] = await Promise.all([decoded(next.image), ...bitmaps(next.pieces.flat())]);
    Object.assign(next.element, { alt: next.alt, draggable: false });
    return next;
  }

  readout.tabIndex = -1;
  const resizing = new ResizeObserver(() => {
    const pixels = Math.round(stage.getBoundingClientRect().width * devicePixelRatio);
    if (pixels !== width) (width = pixels), paint();
  });
  resizing.observe(stage);
  return {
    setScene: (next) => (ready = load(next)),
    show,
    heard: sender.heard,
    /** Takes Python's messages about a film: play, frames, remake, pause and stop. */
    receive(message) {
      if (message.type === "play") {
        film?.stop();
        film = playFilm(message, send, show);
      } else if (film?.film === message.film) film[message.type](message);
      else if (message.type === "pause" || message.type === "remake") {
        // This page was loaded after the film began.
        send({ type: "paused", film: message.film, step: null });
      }
    },
    remove() {
      film?.pause({ by: 0 });
      resizing.disconnect();
    },
  };
}

/** Adds what ipywidgets leaves out: names for sliders, and typing beside one with fixed stops. */
function mendControls(demo, send) {
  // JupyterLab would take the arrow keys for moving between cells.
  for (const menu of demo.querySelectorAll("select")) menu.dataset.lmSuppressShortcuts = "true";
  for (const slider of demo.querySelectorAll(".widget-slider, .widget-hslider")) {
    const label = slider.querySelector(".widget-label").textContent;
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", label);
    const number = slider.querySelector(".widget-readout");
    Object.assign(number, { role: "textbox", ariaLabel: `${label}, as a number` });
    const control = slider.className.match(/demo-typed-(\S+)/)?.[1];
    if (!control) continue;
    let before;
    number.contentEditable = "true";
    number.dataset.lmSuppressShortcuts = "true";
    number.onbeforeinput = () => void (before ??= number.textContent);
    number.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Enter") event.preventDefault(), number.onblur();
    };
    number.onblur = () => {
      if (before === undefined) return;
      send({ type: "typed", control, text: number.textContent });
      [number.textContent, before] = [before, undefined];
    };
  }
}

function render({ model, el }) {
  const send = (event) => model.send(event);
  let slider;
  // Unlike `set`, this moves the slider without a message to the kernel.
  const onStep = (value) => slider?.set_state({ value });
  const view = mount(el, { send, onStep, hint: model.get("hint") });
  add(el, "style", "").textContent = `.demo-saved-${model.get("name")} { display: none; }`;

  const setScene = () => view.setScene(JSON.parse(model.get("scene")));
  const show = () => view.show(JSON.parse(model.get("frame")));
  setScene();
  show();
  model.on("change:scene", () => (setScene(), show()));
  model.on("change:frame", () => queueMicrotask(show));
  model.on("change:heard", () => view.heard(model.get("heard")));
  model.on("msg:custom", async (message) => {
    view.receive(message);
    if (message.type === "settled") show();
    if (message.slider) slider = await model.widget_manager.get_model(message.slider);
  });

  // The controls are separate widgets, which may arrive later than this one.
  const mend = () => el.closest(".demo") && mendControls(el.closest(".demo"), send);
  const appearing = new ResizeObserver(mend);
  appearing.observe(el);
  const late = setTimeout(mend, 1000);
  return () => (view.remove(), appearing.disconnect(), clearTimeout(late));
}

export default { render };
