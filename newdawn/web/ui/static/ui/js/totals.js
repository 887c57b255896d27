// A figure's parts float beside it, so that opening one moves nothing else.

const GAP = 6;

function place(total) {
  const parts = total.querySelector("dl");
  parts.classList.add("afloat");
  const [figure, box] = [total.firstElementChild.getBoundingClientRect(), parts.getBoundingClientRect()];
  const fitsBelow = figure.bottom + box.height + GAP < innerHeight;
  parts.style.left = `${Math.max(GAP, Math.min(figure.left, innerWidth - box.width - 4 * GAP))}px`;
  parts.style.top = `${Math.max(GAP, fitsBelow ? figure.bottom + GAP : figure.top - box.height - GAP)}px`;
}

const opened = () => document.querySelectorAll("details.total[open]");

document.addEventListener("toggle", () => opened().forEach(place), { capture: true });
document.addEventListener("scroll", () => opened().forEach(place), { capture: true, passive: true });

for (const leaving of ["click", "focusin"]) {
  document.addEventListener(leaving, ({ target }) => {
    for (const total of opened()) total.open = total.contains(target);
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const total of opened()) total.open = false;
});
