// Comforts only: every page works without this file.

for (const button of document.querySelectorAll("[data-add-row]")) {
  const blank = button.previousElementSibling.cloneNode(true);
  button.hidden = false;
  button.addEventListener("click", () => {
    const row = blank.cloneNode(true);
    button.before(row);
    row.firstElementChild.focus();
  });
}

const localTime = new Intl.DateTimeFormat("en-GB", {
  weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});
for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = localTime.format(new Date(time.dateTime));
}

// A map that is larger than its frame opens on the chosen hex.
for (const chosen of document.querySelectorAll(".chart-frame .chosen")) {
  const frame = chosen.closest(".chart-frame");
  const [inner, outer] = [chosen.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(
    inner.x - outer.x + (inner.width - outer.width) / 2,
    inner.y - outer.y + (inner.height - outer.height) / 2,
  );
}
