// Stands in for the kernel: it answers a demo's controls with frames from its reel.

import { follower } from "./drags.js";
import { least, loadReel } from "./reel.js";
import { mount } from "./view.js";

const FRAMES_A_REPLY = 10;
const QUIET_MS = 150;

class Demo {
  constructor(element) {
    this.element = element;
    this.inputs = [...element.querySelectorAll("[data-dial]")];
    this.note = element.querySelector(".demo-moved");
    this.films = 0;
    this.view = mount(element.querySelector(".demo-view"), {
      hint: element.dataset.hint,
      send: (event) => queueMicrotask(() => this.hear(event)),
      onStep: (step) => this.playing && this.reach(this.playing.frameAt(step)),
    });
  }

  async start() {
    this.url = new URL(this.element.dataset.reel, location);
    try {
      this.reel = await loadReel(this.url);
    } catch {
      this.note.textContent = "This demo's frames did not load. Reload the page to try again.";
      return;
    }
    this.follow = follower(this.reel);
    this.covered = this.reel.covers.length > 0;
    this.inputs.forEach((input) => this.listenTo(input, Number(input.dataset.dial)));
    for (const button of this.element.querySelectorAll("[data-by]")) {
      button.onclick = () => this.press(Number(button.dataset.player), Number(button.dataset.by), button);
    }
    this.element.querySelector(".demo-reset").onclick = () => this.reset();
    await this.show(this.reel.first);
    this.element.querySelector(".demo-still").remove();
    this.element.querySelector("fieldset").disabled = false;
    this.element.classList.add("demo-live");
  }

  listenTo(input, dial) {
    let held = false;
    input.onpointerdown = () => (held = true);
    input.onkeydown = input.onblur = () => void (held = false);
    input.oninput = () => {
      const { reel, frame } = this;
      if (this.playing?.dial === dial) this.stop();
      const stop = Number(input.type === "checkbox" ? input.checked : input.value);
      if (input.type !== "range") return this.move(reel.exactly(frame, dial, stop), [dial]);
      const near = reel.nearest(frame, dial, stop);
      // A key moves the input by one of the notebook's stops, which may not reach one of ours.
      const direction = Math.sign(stop - frame.at[dial]);
      const isShort = !held && (near.at[dial] - frame.at[dial]) * direction <= 0;
      this.move(isShort ? reel.next(frame, dial, direction) : near, [dial]);
    };
  }

  hear(event) {
    if (event.type === "touch") {
      this.move(this.follow(event, this.frame), this.reel.drags[event.gesture].moves);
      this.view.heard(event.number);
    } else if (event.type === "reveal") {
      this.covered = false;
      this.show(this.frame);
    } else if (event.film === this.playing?.film) {
      if (event.type === "more") this.sendFrames(event);
      else this.finish(event.step);
    }
  }

  /** Go to a frame that the reader reached by moving these dials. */
  move(frame, moves) {
    if (frame === this.frame) return this.reach(frame);
    this.covered = false;
    if (this.playing) {
      this.explain(frame, moves);
      return this.play(this.playing.dial, this.playing.button, frame);
    }
    // As in the notebook, a change of course at step 0 shows the whole path.
    const skips = moves.some((dial) => this.reel.dials[dial].skips);
    const isWaiting = ({ kind }, dial) => kind === "player" && !frame.at[dial];
    const player = skips ? this.reel.dials.findIndex(isWaiting) : -1;
    if (player >= 0) frame = this.reel.nearest(frame, player, this.reel.dials[player].last);
    this.explain(frame, moves, player);
    this.show(frame);
  }

  /** Say which other dials had to move. */
  explain(frame, moves, skipped) {
    const forced = this.reel.dials.flatMap(({ kind, label, texts }, dial) => {
      if (moves.includes(dial) || dial === skipped || frame.at[dial] === this.frame.at[dial]) return [];
      if (kind === "player" && this.playing) return [];
      return kind === "hidden" ? "what you dragged" : `${label} to ${texts[frame.at[dial]]}`;
    });
    if (!forced.length && String(moves) === this.explained) return;
    this.explained = String(moves);
    const words = [...new Set(forced)].join(", and ");
    this.note.textContent = words && `To reach a frame that this page has, it also moved ${words}.`;
  }

  show(frame) {
    this.reach(frame);
    const content = this.reel.content(frame);
    return this.view.show(this.covered ? { ...content, covers: this.reel.covers, readout: "" } : content);
  }

  /** Put the scene and the controls where this frame has them. */
  reach(frame) {
    if (frame.scene !== this.frame?.scene) {
      const scene = this.reel.scenes[frame.scene];
      this.view.setScene({ ...scene, image: new URL(scene.image, this.url).href });
    }
    this.frame = frame;
    for (const input of this.inputs) {
      const stop = frame.at[input.dataset.dial];
      if (input.type === "checkbox") input.checked = Boolean(stop);
      else input.value = stop;
      const text = this.reel.dials[input.dataset.dial].texts[stop];
      if (input.type === "range" && input.ariaValueText !== text) {
        input.ariaValueText = input.closest("label").querySelector(".demo-value").textContent = text;
      }
    }
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => this.markStops(), QUIET_MS);
  }

  markStops() {
    for (const input of this.inputs.filter(({ type }) => type === "range")) {
      const dial = Number(input.dataset.dial);
      const stops = this.reel.choices(this.frame, [dial]).map(({ at }) => at[dial]);
      input.parentElement.querySelector(".demo-stops").replaceChildren(
        ...stops.map((stop) => {
          const mark = document.createElement("i");
          mark.style.left = `${(100 * stop) / input.max}%`;
          return mark;
        }),
      );
    }
  }

  reset() {
    this.stop();
    this.note.textContent = "";
    this.show(this.reel.first);
  }

  press(dial, by, button) {
    const wasPlaying = this.playing;
    this.stop();
    if (by) return this.move(this.reel.next(this.frame, dial, by), [dial]);
    if (wasPlaying) return;
    const stop = this.frame.at[dial];
    const first = this.reel.nearest(this.frame, dial, stop < this.reel.dials[dial].last ? stop : 0);
    this.explain(first, [dial]);
    this.play(dial, button, first);
  }

  play(dial, button, from) {
    const steps = this.reel.dials[dial].film;
    const frames = this.reel.choices(from, [dial]);
    const frameAt = (step) => least(frames, ({ at }) => (at[dial] > step ? Infinity : step - at[dial])) ?? from;
    this.covered = false;
    this.playing = { film: ++this.films, dial, button, steps, frameAt };
    button.textContent = "Pause";
    this.reach(from);
    const first = steps.findIndex((step) => step >= from.at[dial]);
    this.view.receive({ type: "play", film: this.films, first, count: steps.length, rate: this.reel.rate });
  }

  sendFrames(event) {
    const { steps, frameAt } = this.playing;
    const frames = steps
      .slice(event.first, event.first + FRAMES_A_REPLY)
      .map((step) => JSON.stringify({ ...this.reel.content(frameAt(step)), step }));
    this.view.receive({ ...event, type: "frames", frames });
  }

  finish(step) {
    const last = this.playing.frameAt(step);
    this.stop();
    this.show(last);
  }

  stop() {
    if (!this.playing) return;
    this.view.receive({ type: "stop", film: this.playing.film });
    this.playing.button.textContent = "Play";
    this.playing = null;
  }
}

const demos = new Map([...document.querySelectorAll(".demo")].map((each) => [each, new Demo(each)]));
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearing.unobserve(target);
      demos.get(target).start();
    }
  },
  { rootMargin: "150px" },
);
for (const element of demos.keys()) nearing.observe(element);
