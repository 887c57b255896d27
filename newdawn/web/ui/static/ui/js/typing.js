// Keeps long text until the server has taken it, and offers it back after a reload, a sign-in or a failure.
// It is kept for this tab only, and is erased when anyone else signs in there or its writer signs out.

const user = document.body.dataset.user;

function read() {
  try {
    return JSON.parse(sessionStorage.typing) ?? {};
  } catch {
    return {};
  }
}

const stored = read();
let texts = !user || stored.user === user ? (stored.texts ?? {}) : {};

function store() {
  try {
    sessionStorage.typing = JSON.stringify({ user: user || stored.user, texts });
  } catch {
    // The browser has no room, or allows no storage. The form itself still works.
  }
}

const areasOf = (root) => [...root.querySelectorAll("form[method=post] textarea[name]:not([readonly])")];

function keyOf(area) {
  const action = new URL(area.form.getAttribute("action") ?? "", location);
  return `${action.pathname}${action.search} ${area.id || area.name}`;
}

function forget(area) {
  delete texts[keyOf(area)];
  store();
}

// A list of orders from another month brings only the lines that were typed, or the rest would be done twice.
function addedLines({ text, start }) {
  const old = start.split("\n");
  return text.split("\n").filter((line) => !(old.includes(line) && old.splice(old.indexOf(line), 1)));
}

// A refused request may still have left its text with the server, and then the page offers it.
function isKeptByServer({ text }) {
  const kept = [...document.querySelectorAll("[data-kept-text]")];
  return kept.some((each) => each.dataset.keptText.trim() === text.trim());
}

function offer(area) {
  const kept = texts[keyOf(area)];
  if (area.dataset.offered || !kept?.text || kept.text === area.value) return;
  if (isKeptByServer(kept)) return forget(area);
  const isOtherMonth = kept.month !== area.dataset.month;
  const text = isOtherMonth ? addedLines(kept).join("\n") : kept.text;
  if (text.trim()) offerText(area, text, isOtherMonth ? kept.month : undefined);
}

// Shows the start of a text above its box, with buttons that put it back or forget it. A box gets one offer.
export function offerText(area, text, otherMonth) {
  if (area.dataset.offered) return;
  const kept = texts[keyOf(area)];
  area.dataset.offered = "yes";
  const note = document.getElementById("unsent-text").content.firstElementChild.cloneNode(true);
  note.querySelector("q").textContent = text.length > 80 ? `${text.slice(0, 80)}…` : text;
  if (otherMonth) note.querySelector("[data-when]").textContent = `for ${otherMonth}`;
  note.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target.matches("[data-put-back]")) {
      area.value = otherMonth ? `${area.value.trim()}\n${text}`.trim() : text;
      area.dispatchEvent(new Event("input", { bubbles: true }));
      area.focus();
    } else {
      if (texts[keyOf(area)] === kept) forget(area);
      area.dispatchEvent(new Event("typing:forgotten"));
    }
    note.remove();
  });
  (area.closest(".editor") ?? area).before(note);
  area.closest("details")?.setAttribute("open", "");
}

export function offerTyping() {
  if (user) areasOf(document).forEach(offer);
}

document.addEventListener("input", ({ target }) => {
  if (!user || !areasOf(document).includes(target)) return;
  if (target.value === target.defaultValue) return forget(target);
  texts[keyOf(target)] = { text: target.value, start: target.defaultValue, month: target.dataset.month };
  store();
});

document.addEventListener("submit", ({ target: form }) => {
  if (form.matches("[action$='/logout/']")) texts = {};
  // The answer to a question sends another form's text again, as hidden fields.
  const isSent = (area) => area.form === form || form.elements[area.name]?.value?.replaceAll("\r", "") === area.value;
  for (const area of areasOf(document).filter(isSent)) {
    const kept = texts[keyOf(area)];
    // A request of htmx has its answer on this page, so the next page says nothing of it.
    if (kept?.text === area.value && !form.matches("[hx-post]")) kept.sent = true;
  }
  store();
});

// The server has taken a form that htmx sent, or has kept the text of a box that sends itself.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr, requestConfig } }) => {
  if (xhr.status >= 300) return;
  for (const area of areasOf(document)) {
    const wasSent = (elt === area || elt === area.form) && requestConfig.formData.get(area.name) === area.value;
    if (wasSent) forget(area);
  }
});

// This page is the answer to whatever the last one sent. A page of failure or of signing in has a gate or no user.
const [arrival] = performance.getEntriesByType("navigation");
const wasTaken =
  user && arrival?.type === "navigate" && !(arrival.responseStatus >= 400) && !document.querySelector(".gate");
for (const [key, kept] of Object.entries(texts)) {
  // An answer that shows the text again, as a preview does, has not used it up.
  const isShown = areasOf(document).some((area) => keyOf(area) === key && area.value === kept.text);
  if (kept.sent && wasTaken && !isShown) delete texts[key];
  else kept.sent = false;
}
store();

// Another page of this tab has changed the store while this one waited in the browser's history.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) texts = read().user === user ? read().texts : {};
});
