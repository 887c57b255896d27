// Comforts for every page. Each page works without them.

import "./rows.js";
import "./totals.js";
import "./dialog.js";
import { showTimes } from "./times.js";

function enhance(root) {
  showTimes(root);
  for (const control of root.querySelectorAll("[data-with-script]")) control.hidden = false;
  for (const control of root.querySelectorAll("[data-without-script]")) control.hidden = true;
}

enhance(document);
document.addEventListener("htmx:afterSwap", () => enhance(document));

// On a phone the tabs and the rulebook's chapters scroll sideways.
const tab = document.querySelector(":is(.tabs, .book > nav) [aria-current]");
tab?.parentElement.scrollTo(tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2, 0);

document.addEventListener("click", async ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".note").remove();
  const copier = target.closest("[data-copy]");
  if (copier) {
    const source = document.getElementById(copier.dataset.copy);
    source.select();
    await navigator.clipboard?.writeText(source.value);
    copier.textContent = navigator.clipboard ? "Copied" : "Selected";
  }
});

// htmx shows nothing of a failure, and a player would take silence for success.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.elt.matches("[data-pulse]")) return;
    const note = document.getElementById("offline").content.cloneNode(true);
    const home = document.querySelector("dialog[open] .card") ?? document.querySelector(".toasts");
    home.querySelector("[data-offline]")?.remove();
    home.append(note);
  });
}
