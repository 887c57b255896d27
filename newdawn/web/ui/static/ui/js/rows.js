// Fields that are lists: another row, or a level one higher or lower.

function addRow(button) {
  const row = button.previousElementSibling.cloneNode(true);
  for (const control of row.children) control.value = control.dataset.default ?? "";
  button.before(row);
  row.firstElementChild.focus();
}

function step(button) {
  const input = button.parentElement.querySelector("input[type=number]");
  const level = Number(input.value) + Number(button.dataset.step);
  input.value = Math.min(Math.max(level, Number(input.min)), Number(input.max)) || "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) addRow(target);
  if (target.matches("[data-step]")) step(target);
});

// A slider and the box beside it hold one number.
document.addEventListener(
  "input",
  ({ target }) => {
    for (const twin of target.closest("[data-twins]")?.querySelectorAll("input") ?? []) {
      if (twin !== target) twin.value = target.value;
    }
  },
  { capture: true },
);
