// The stage: one frame that holds every live demo, and lies over the still of the current one.
const PULSE_MS = 1000;
// A kernel that dies this often in a row will go on dying.
const MAX_STARTS = 4;
const ALWAYS_THE_DECKS = ["PageUp", "PageDown", "Escape"];
const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const WORDS = {
  starting: "Starting the demos…",
  restarting: "The demos lost their kernel. Starting them again…",
  failed: "The demos' kernel keeps stopping. See the terminal, then reload.",
  stopped: "The server has stopped, so demos are stills. Run mlcourse present again.",
  live: "",
};

export class Stage {
  #frame = Object.assign(document.createElement("iframe"), { id: "stage", title: "Live demo" });
  #state = "starting";
  #starts = 0;
  #cell = null;
  #isLoaded = false;
  // A clicker may send arrows, so they work a control only once Tab has led to it.
  #hasTabbed = false;

  constructor(lastCell) {
    this.address = `stage?last=${lastCell}`;
    this.#frame.addEventListener("load", () => this.#dress());
    this.#start();
    document.querySelector(".slides").append(this.#frame);
    addEventListener("keydown", (event) => { this.#hasTabbed ||= event.key === "Tab"; }, true);
    addEventListener("pagehide", () => this.#endKernel());
    this.#watch();
  }

  // Show the demo of the notebook's cell with this number, or none.
  show(cell) {
    const player = this.#demo?.querySelector(".demo-play");
    if (player?.textContent.includes("Pause")) player.click();
    this.#cell = cell;
    this.#leave();
    this.#paint();
  }

  revealOrPlay() {
    const demo = this.#state === "live" ? this.#demo : null;
    const button = demo?.querySelector(".demo-reveal") ?? demo?.querySelector(".demo-play");
    if (button) button.click();
    return Boolean(button);
  }

  get #page() { return this.#frame.contentDocument; }

  get #demo() {
    return this.#cell === null ? null : this.#page?.querySelector(`[cell-index="${this.#cell + 1}"]`);
  }

  get #kernel() {
    const config = this.#page?.getElementById("jupyter-config-data")?.textContent;
    return config?.match(/"kernelId": "(.+?)"/)?.[1];
  }

  #start() {
    this.#endKernel();
    this.#isLoaded = false;
    this.#starts += 1;
    this.#frame.src = this.address;
  }

  #endKernel() {
    if (!this.#kernel) return;
    const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] };
    fetch(`api/kernels/${this.#kernel}`, { method: "DELETE", keepalive: true, headers }).catch(() => {});
  }

  #dress() {
    this.#isLoaded = true;
    if (!this.#page) return;
    const style = { rel: "stylesheet", href: new URL("stage.css", import.meta.url) };
    this.#page.head.append(Object.assign(document.createElement("link"), style));
    const inside = this.#frame.contentWindow;
    inside.addEventListener("keydown", (event) => this.#route(event), true);
    inside.addEventListener("pointerdown", () => { this.#hasTabbed = false; }, true);
    const arrivals = new MutationObserver(() => {
      if (!this.#page.querySelector(".jupyter-widgets")) return;
      arrivals.disconnect();
      this.#starts = 0;
      this.#become("live");
    });
    arrivals.observe(this.#page, { childList: true, subtree: true });
  }

  // Give a key that was pressed inside the stage either to the control or to the deck.
  #route(event) {
    this.#hasTabbed ||= event.key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    const isTyping = event.target.isContentEditable || event.target.matches("[type=text], [type=number]");
    const isSpare = !isTyping && /^[fsb.]$/.test(event.key);
    const isForAControl = this.#hasTabbed || (isTyping && event.key === " ");
    const turns = [...ARROWS, " "].includes(event.key) && !isForAControl;
    if (!(ALWAYS_THE_DECKS.includes(event.key) || turns || isSpare)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#leave();
    if (event.key !== "Escape") Reveal.triggerKey(event.keyCode);
  }

  #leave() {
    this.#hasTabbed = false;
    this.#page?.activeElement?.blur();
    this.#frame.blur();
    window.focus();
  }

  async #watch() {
    const kernel = this.#kernel;
    const pulse = await fetch(`pulse/${kernel ?? ""}`).then((reply) => reply.json()).catch(() => null);
    if (!pulse) {
      this.#become("stopped");
    } else if (this.#state === "stopped" || (!pulse.alive && (kernel || this.#isLoaded))) {
      const mayRetry = this.#starts < MAX_STARTS;
      this.#become(mayRetry ? "restarting" : "failed");
      if (mayRetry) await this.#restart();
    }
    setTimeout(() => this.#watch(), PULSE_MS);
  }

  // By way of a blank page, so that the dead kernel is not found dead twice.
  async #restart() {
    this.#endKernel();
    this.#frame.src = "about:blank";
    await new Promise((done) => this.#frame.addEventListener("load", done, { once: true }));
    this.#start();
  }

  #become(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#paint();
  }

  #paint() {
    this.#page?.querySelector(".on-stage")?.classList.remove("on-stage");
    this.#demo?.classList.add("on-stage");
    this.#frame.classList.toggle("shown", this.#state === "live" && this.#cell !== null);
    const matters = this.#cell !== null || this.#state === "stopped";
    document.getElementById("status").textContent = matters ? WORDS[this.#state] : "";
  }
}
