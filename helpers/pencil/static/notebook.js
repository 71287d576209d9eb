// Shows the replies and steps that Python wrote into a <pencil-problem>.
if (!customElements.get("pencil-problem")) {
  // The readings of 0.75, 0,75, 3/4, 75% or −1e-3. With 1,500 there are two.
  const readings = typed => {
    const text = typed.trim().replace(/[−–]/g, "-").replace(/ *([-+/%]) */g, "$1");
    const spellings = [text.replaceAll(",", ".")];
    if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) spellings.push(text.replaceAll(",", ""));
    return spellings.flatMap(spelling => {
      const found = /^([^/% ]+)(?:\/([^/% ]+)|(%))?$/.exec(spelling);
      return found ? [found[1] / (found[3] ? 100 : found[2] ?? 1)] : [];
    }).filter(Number.isFinite);
  };

  const replyTo = blank => {
    const box = blank.querySelector("input[type=text]"), picked = blank.querySelector(":checked");
    if (picked) return [picked.dataset.right === "1", picked.dataset.reply];
    if (!box) return [null, "Choose one."];
    const numbers = readings(box.value);
    if (!numbers.length) return [null, "Type a number, such as −2, 0.75 or 3/4."];
    const found = JSON.parse(box.dataset.replies)
      .find(([low, high]) => numbers.some(number => low <= number && number <= high));
    return found ? found.slice(2) : [false, box.dataset.otherwise];
  };

  const check = part => {
    for (const blank of part.querySelectorAll(".pencil-blank")) {
      const [right, words] = replyTo(blank), output = blank.querySelector("output");
      output.innerHTML = `${right === null ? "○" : right ? "✓" : "✗"} ${words}`;
      output.classList.toggle("pencil-right", right === true);
    }
  };

  const showStep = button => {
    const [next, later] = button.form.querySelectorAll(".pencil-steps > li[hidden]");
    next.hidden = false;
    button.textContent = later ? "Show the next step" : "No more steps";
    button.disabled = !later;
  };

  const showAnother = (problem, button) => {
    const versions = [...problem.querySelectorAll(".pencil-version")];
    const place = (versions.findIndex(version => !version.hidden) + 1) % versions.length;
    versions.forEach((version, index) => version.hidden = index !== place);
    const more = place === versions.length - 1 ? ". For more, run the notebook's cell again." : "";
    button.nextElementSibling.textContent = `${place + 1} of ${versions.length}${more}`;
    problem.scrollIntoView({block: "nearest"});
  };

  customElements.define("pencil-problem", class extends HTMLElement {
    constructor() {
      super();
      // A sandboxed frame, as in Colab, may submit no form. So listen for the click and the key.
      this.addEventListener("submit", event => event.preventDefault());
      this.addEventListener("keydown", ({key, target}) => {
        if (key === "Enter" && target.matches("input")) check(target.form);
      });
      this.addEventListener("click", ({target}) => {
        if (target.matches(".pencil-check")) check(target.form);
        if (target.matches(".pencil-step")) showStep(target);
        if (target.matches(".pencil-another")) showAnother(this, target);
      });
      this.addEventListener("input", ({target}) => {
        target.closest(".pencil-blank").querySelector("output").replaceChildren();
      });
    }
  });
}
