// A notebook installs the course's code from the site. If the site was built without being told
// its address, that is filled in here.

const UNKNOWN_ADDRESS = "https://download-this-notebook-from-its-page.invalid/";
const links = [...document.querySelectorAll("a.notebook")];

if (links.length) {
  const address = new URL(links[0].href);
  const response = await fetch(address);
  const text = await response.text();
  if (text.includes(UNKNOWN_ADDRESS)) {
    const notebook = text.replaceAll(UNKNOWN_ADDRESS, () => new URL("..", import.meta.url).href);
    const file = URL.createObjectURL(new Blob([notebook], { type: "application/x-ipynb+json" }));
    const name = decodeURIComponent(address.pathname.split("/").at(-1));
    for (const link of links) Object.assign(link, { href: file, download: name });
  }
}
