// A link marked `data-dialog` opens its page over this one.

const dialog = document.getElementById("dialog");

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    htmx.ajax("GET", link.href, { source: dialog, target: dialog });
  } else if (event.target.closest("[data-close]")) {
    dialog.close();
  }
});

dialog.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== dialog) return;
  if (!dialog.open) dialog.showModal();
  const field = dialog.querySelector("form :is(input:not([type=hidden]), select, textarea)");
  (field ?? dialog.querySelector("[data-close]"))?.focus();
});

dialog.addEventListener("close", () => dialog.replaceChildren());
