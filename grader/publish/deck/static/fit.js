// Fonts differ between machines, so each slide takes the largest type that fits it.
const LARGEST_SCALE = 1.12;
const SMALLEST_SCALE = 0.72;

function spills(box) {
  return box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
}

function shrink(box, largest, isTooBig) {
  for (let scale = largest; scale > SMALLEST_SCALE - 0.01; scale -= 0.04) {
    box.style.setProperty("--scale", scale);
    if (!isTooBig(box)) return;
  }
}

function fit(section) {
  const lines = section.querySelector(".lines");
  const isTooWide = (line) => line.scrollWidth > line.clientWidth + 2;
  const isSparse = lines.children.length <= 4 && !lines.querySelector(".figure, table, pre");
  shrink(lines, isSparse ? LARGEST_SCALE : 1, () => {
    for (const line of lines.children) shrink(line, 1, line.matches(".cue") ? spills : isTooWide);
    return spills(lines);
  });
}
