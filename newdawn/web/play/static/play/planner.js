// The plan saves itself without a new page, so this one must learn which list it now stands on.

document.addEventListener("orders-saved", ({ detail }) => {
  for (const stamp of document.querySelectorAll("input[name=version]")) stamp.value = detail.version;
  document.querySelector(".toasts").replaceChildren();

  const tab = document.querySelector(".tabs a[href$='/orders/']");
  tab.querySelector(".count")?.remove();
  if (detail.count) {
    tab.append(Object.assign(document.createElement("span"), { className: "count", textContent: detail.count }));
  }
});
