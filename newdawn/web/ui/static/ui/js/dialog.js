// A link marked `data-dialog` opens its page over this one.

const dialog = document.getElementById("dialog");

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    await htmx.ajax("GET", link.href, { source: dialog, target: dialog });
    if (!dialog.childElementCount) return;
    dialog.showModal();
    dialog.querySelector("form :is(input:not([type=hidden]), select, textarea)")?.focus();
  } else if (event.target.closest("[data-close]")) {
    dialog.close();
  }
});

dialog.addEventListener("close", () => dialog.replaceChildren());
