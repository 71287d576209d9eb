// A browser runs no module on a page that is opened from the disk.
if (location.protocol === "file:") {
  for (const note of document.querySelectorAll(".demo-moved")) {
    note.textContent = "Demos move only on a web server. In the site's folder, run: python -m http.server";
  }
}
