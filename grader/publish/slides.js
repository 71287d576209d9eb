(() => {
  const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
  const press = (selector) => document.querySelector(`.current ${selector}`)?.click();
  let current = 0;
  let askedForFullScreen = false;

  function show() {
    const slides = document.querySelectorAll(".slide");
    slides.forEach((slide, number) => slide.classList.toggle("current", number === current));
  }

  // A browser allows full screen only in answer to a key or a click.
  function goFullScreen() {
    askedForFullScreen = true;
    document.documentElement.requestFullscreen().catch(() => {});
  }

  // Captured, so that a clicker still turns the page after a slider has taken the focus.
  addEventListener("keydown", (event) => {
    if (event.target.isContentEditable || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in MOVES) {
      press(".fa-pause");
      const last = document.querySelectorAll(".slide").length - 1;
      current = Math.max(0, Math.min(last, current + MOVES[event.key]));
      show();
    } else if (event.key === " ") {
      press(".widget-play button");
    } else if (event.key !== "f") {
      return;
    }
    if (event.key === "f" || !askedForFullScreen) goFullScreen();
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // The slides arrive one by one, after this script.
  new MutationObserver(() => document.querySelector(".current") || show())
    .observe(document.body, { childList: true, subtree: true });
})();
