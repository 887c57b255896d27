// An army's box ticks all its batches, and is ticked only while they all are.

const page = document.getElementById("batches");
const count = page.querySelector("[data-count]");
const BATCHES = ".batch input";

function show() {
  for (const group of page.querySelectorAll("[data-group]")) {
    const boxes = [...group.querySelectorAll(BATCHES)];
    const all = group.querySelector("[data-all]");
    all.checked = boxes.length > 0 && boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  }
  const ticked = page.querySelectorAll(`${BATCHES}:checked`).length;
  count.textContent = `${ticked} ${ticked === 1 ? "batch" : "batches"} ticked`;
}

if (count) {
  page.addEventListener("change", ({ target }) => {
    if (target.matches("[data-all]")) {
      for (const box of target.closest("[data-group]").querySelectorAll(BATCHES)) box.checked = target.checked;
    }
    show();
  });
  // A browser keeps the ticks when the page is loaded again.
  addEventListener("pageshow", show);
}
