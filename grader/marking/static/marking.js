// Keys press the control that has them in data-key. A button sends its form to the server, and each
// element of the reply takes the place of the page's own with the same id.
const byId = (id) => document.getElementById(id);
const currentForm = () => byId("mark") ?? byId("editor");
const isForText = (control) => control.matches("textarea, input:not([type=checkbox], [type=radio])");
const LOST = "The server did not answer, so this may not be saved. Try again once it is back.";
let isWaiting = false;
let scoresAsked = 0;

async function post(path, button) {
  const body = new URLSearchParams(new FormData(currentForm()));
  if (button?.name) body.set(button.name, button.value);
  const headers = { "X-Requested-With": "fetch" };
  let response, text;
  try {
    response = await fetch(path, { method: "POST", body, headers, keepalive: path === "gone" });
    text = await response.text();
  } catch {
    throw new Error(LOST);
  }
  if (!response.ok) throw new Error(response.status > 500 ? LOST : text);
  return text;
}

function show(html) {
  const reply = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const part of [...reply.content.children]) {
    // A screen reader announces a change only inside an element that stays.
    if ("keep" in part.dataset) byId(part.id).replaceChildren(...part.childNodes);
    else byId(part.id)?.replaceWith(part);
  }
}

async function press(button) {
  const { step, post: path } = button.dataset;
  const form = currentForm();
  if (step) document.body.ariaBusy = isWaiting = true;
  try {
    const html = await post(step ?? path, button);
    // A name that arrives late must not land on the next answer.
    if (form !== currentForm()) return;
    byId("trouble").textContent = "";
    show(html);
    if (!step) return;
    // The arrow keys then scroll a long answer.
    byId("answer")?.focus({ preventScroll: true });
    scrollTo(0, byId("answer")?.offsetTop ?? 0);
  } catch (error) {
    byId("trouble").textContent = error.message;
    byId("done")?.replaceChildren();
  } finally {
    if (step) document.body.ariaBusy = isWaiting = false;
  }
}

function toggleComment(text) {
  const box = byId("comment");
  const others = box.value.replace(text, "").trim();
  box.value = box.value.includes(text) ? others : `${others}\n\n${text}`.trim();
}

addEventListener("click", (event) => {
  const control = event.target.closest("button, input, summary");
  if (!control) return;
  if (isWaiting) return event.preventDefault();
  if (control.dataset.insert) toggleComment(control.dataset.insert);
  if (control.dataset.step || control.dataset.post) press(control);
  if (control.readOnly) control.select();
  // After a real click, Enter should save, and not press this button again.
  if (event.detail && control.matches("button, summary")) control.blur();
});

addEventListener("input", async ({ target }) => {
  if (!byId("mark") || target.name === "comment") return;
  byId("trouble").textContent = "";
  for (const other of target.dataset.choice ? document.querySelectorAll("[data-choice]") : []) {
    if (other.dataset.choice === target.dataset.choice) continue;
    if (isForText(other)) other.value = "";
    else other.checked = false;
  }
  const [asked, output] = [++scoresAsked, byId("score")];
  const score = output && (await post("score").catch(() => "?"));
  if (output && asked === scoresAsked) output.textContent = score;
});

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!byId("mark") || event.isComposing || event.altKey) return;
  if (key === "Escape") return target.blur();
  if (key === "Enter") {
    if (event.shiftKey || target.matches("a, button, summary")) return;
  } else if (event.ctrlKey || event.metaKey || isForText(target) || key.length > 1) return;
  const control = [...document.querySelectorAll("[data-key]")].find((each) =>
    each.dataset.key.toLowerCase().split(" ").includes(key.toLowerCase()),
  );
  if (!control) return;
  // A sign goes on into the box that it opens.
  if (!"+-".includes(key) || isWaiting) event.preventDefault();
  if (event.repeat || isWaiting) return;
  if (!isForText(control)) return control.click();
  control.focus();
  control.setSelectionRange(key === "c" ? control.value.length : 0, control.value.length);
});

addEventListener("submit", (event) => event.target === currentForm() && event.preventDefault());

if (byId("mark")) {
  setInterval(() => post("here").catch(() => {}), 45_000);
  addEventListener("pagehide", () => post("gone").catch(() => {}));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
