// Turns the slides. The speaker's window loads this page too, as a preview with no live demos.
import { Stage } from "./stage.js";

const isPreview = new URLSearchParams(location.search).has("receiver");
const next = () => Reveal.next();
const previous = () => Reveal.prev();

await Reveal.initialize({
  width: 1280, height: 720, margin: 0, minScale: 0.05, maxScale: 10, center: false,
  hash: true, fragmentInURL: true,
  controls: false, progress: false, transition: "none", navigationMode: "linear", scrollActivationWidth: null,
  plugins: [RevealNotes],
  keyboard: { 33: previous, 34: next },
});

const demos = [...document.querySelectorAll('[data-kind="demo"]')];
const stage = demos.length && !isPreview ? new Stage(Number(demos.at(-1).dataset.cell)) : null;

function show() {
  const slide = Reveal.getCurrentSlide();
  fit(slide);
  stage?.show(demos.includes(slide) ? Number(slide.dataset.cell) : null);
}

// reveal.js writes the place to the address after a delay, which a quick reload would beat.
function keepPlace() {
  const { h, f } = Reveal.getIndices();
  history.replaceState(null, "", `${location.search}#/${h}${f >= 0 ? `/0/${f}` : ""}`);
}

Reveal.on("slidechanged", show);
for (const event of ["slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(event, keepPlace);
Reveal.addKeyBinding(
  { keyCode: 32, key: "Space", description: "Uncover, play or pause a demo; elsewhere, the next line" },
  () => stage?.revealOrPlay() || next(),
);
Reveal.registerKeyboardShortcut("Tab, Esc", "Into a demo's controls, and out again");
show();
