// Saves an editor's text on the server as it is typed, so that it outlives the tab and is not left in the browser.
// While the server cannot take it, typing.js keeps it in this tab.

import { offerText } from "../ui/js/typing.js";
import { ask, routes } from "./server.js";

const PAUSE_MS = 1000;
// A browser finishes a request for a page that has closed only if the request is small.
const KEEPALIVE_BYTES = 60_000;

const newRun = () => crypto.getRandomValues(new Uint32Array(3)).join("");

export function keepDraft(area, tell) {
  const action = new URL(area.form.getAttribute("action") ?? "", location);
  const query = new URLSearchParams([...action.searchParams].filter(([name]) => ["faction", "replaces"].includes(name)));
  const place = `${action.pathname.replace(routes.game, "")} ${query} ${area.id || area.name}`.slice(-200);
  const user = document.body.dataset.user;
  let [run, saved, timer, sending] = [newRun(), area.value, null, Promise.resolve()];

  // The server discards the draft that this names, once it has accepted the form.
  // It is off until the form is submitted, or a form's live preview would count as posting.
  const marker = Object.assign(document.createElement("input"), { type: "hidden", name: "posted_draft", disabled: true });
  area.after(marker);

  async function send(text, typedIn) {
    const keepalive = new Blob([text]).size < KEEPALIVE_BYTES;
    try {
      await ask(area, routes.draft, { place, run: typedIn, user, text }, { keepalive });
      saved = text;
      if (text === area.value) tell(text ? "Draft saved." : "");
    } catch (error) {
      tell(`The draft is not saved. ${error.message}`, true);
    }
  }

  // One at a time, so that an older text cannot arrive last.
  function save() {
    clearTimeout(timer);
    const [text, typedIn] = [area.value, run];
    if (text !== saved) sending = sending.then(() => send(text, typedIn));
  }

  function submit() {
    save();
    Object.assign(marker, { value: JSON.stringify({ place, run }), disabled: false });
  }

  area.form.addEventListener("submit", submit, { capture: true });
  area.form.addEventListener("input", () => {
    if (!marker.disabled) [run, marker.disabled] = [newRun(), true];
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });
  document.addEventListener("visibilitychange", () => area.isConnected && document.hidden && save());
  addEventListener("pagehide", () => area.isConnected && save());
  addEventListener("beforeunload", (event) => {
    const hasFailed = area.closest(".editor").querySelector("[role=status].failed");
    const isLarge = new Blob([area.value]).size >= KEEPALIVE_BYTES;
    if (area.isConnected && marker.disabled && area.value !== saved && (hasFailed || isLarge)) event.preventDefault();
  });

  const discard = () => ask(area, routes.draft, { place, user, text: "" }).catch(() => {});
  area.addEventListener("typing:forgotten", () => (area.value === area.defaultValue ? discard() : save()));
  ask(area, `${routes.draft}?${new URLSearchParams({ place })}`).then(
    ({ text }) => text.trim() && text.trim() !== area.value.trim() && offerText(area, text),
    () => {},
  );
}
