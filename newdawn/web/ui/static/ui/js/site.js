// Comforts for every page. Each page works without them.

import "./rows.js";
import "./totals.js";
import "./dialog.js";
import "./requests.js";
import "../../posts/editor.js";
import { showTimes } from "./times.js";
import { offerTyping } from "./typing.js";

function enhance(root) {
  showTimes(root);
  offerTyping();
  for (const control of root.querySelectorAll("[data-with-script]")) control.hidden = false;
  for (const control of root.querySelectorAll("[data-without-script]")) control.hidden = true;
}

enhance(document);
document.addEventListener("htmx:afterSwap", () => enhance(document));

// On a phone the rulebook's chapters scroll sideways.
const tab = document.querySelector(".book > nav [aria-current]");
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

// Enter in a field presses its form's first button, which may have nothing to do with that field.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-no-enter] input")) event.preventDefault();
});
