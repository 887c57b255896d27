// Picking hexes and counters on the map. The selection lives in the address, and the server answers each change with a panel.

import { centreOf, stepFrom } from "../../ui/js/hexes.js";
import { Camera } from "../../ui/js/panning.js";
import { selectByBox } from "./box.js";

const atlas = document.getElementById("atlas");
const camera = new Camera(atlas, { remembered: true });
const isDrawn = (label) => atlas.querySelector(`[data-hex="${label}"]`);
const batchesOf = (counter) => counter.dataset.batches.split(" ").filter(Boolean);
const isWaiting = () => atlas.querySelector(".htmx-request");
const focusMap = () => atlas.querySelector(".chart-frame").focus({ preventScroll: true });
const lowerPanel = () => (document.getElementById("panel-open").checked = false);

// These run ahead of the panel, so that quick presses build on one another.
let address, chosen;
// What is left to do when the panel comes.
let [centring, heldKey, asksAgain] = [false, null, false];
let isSaving = false;

function readPanel() {
  address = new URL(document.getElementById("picker").dataset.address, location);
  chosen = document.getElementById("picked").dataset.label;
}

function drawSelection() {
  const { x, y } = centreOf(chosen) ?? { x: -999, y: -999 };
  atlas.querySelector(".chosen").setAttribute("transform", `translate(${x} ${y})`);
  const selected = new Set(address.searchParams.getAll("batch"));
  for (const counter of atlas.querySelectorAll("[data-counter]")) {
    counter.classList.toggle("selected", batchesOf(counter).some((key) => selected.has(key)));
  }
}

function showChosen() {
  const centre = centreOf(chosen);
  if (centre && centring) camera.closeIn(centre);
  else if (centre) camera.reveal(centre.x, centre.y);
  centring = false;
}

function ask() {
  drawSelection();
  // A panel that overtook an order would not know of it.
  if (isSaving) asksAgain = true;
  // The promise is rejected when a later press replaces this request. A real failure has an event of its own.
  else htmx.ajax("GET", address.href, { source: "#survey", target: "#survey" }).catch(() => {});
}

function pick(label) {
  chosen = label;
  address.searchParams.set("hex", label);
  lowerPanel();
  ask();
}

/** Selects the batches or, if `toggling` and all are selected already, leaves them out. */
function select(batches, toggling) {
  const query = address.searchParams;
  const leaving = toggling && batches.every((key) => query.has("batch", key));
  for (const key of batches) {
    query.delete("batch", key);
    if (!leaving) query.append("batch", key);
  }
}

function pickCounters(label, counters) {
  select(counters.flatMap(batchesOf), true);
  pick(label);
}

atlas.addEventListener("click", (event) => {
  const [link, onMap] = [event.target.closest("a[data-pick]"), event.target.closest("svg.chart")];
  const [counter, hex] = [event.target.closest("[data-counter]"), event.target.closest("[data-hex]")];
  if (link || hex || (onMap && camera.dragged)) event.preventDefault();
  if (link) {
    [address, centring] = [new URL(link.href), link.dataset.pick === "centre"];
    if (centring) lowerPanel();
    focusMap();
    ask();
  } else if (onMap && !camera.dragged) {
    if (counter) pickCounters(counter.dataset.counter, [counter]);
    else if (hex) pick(hex.dataset.hex);
    else if (event.target.closest(".overview") && !event.target.closest("a")) camera.closeIn(camera.pointAt(event));
  }
});

selectByBox(camera, document.getElementById("box-select"), (holds) => {
  const inside = [...atlas.querySelectorAll("[data-counter]")].filter((each) => holds(centreOf(each.dataset.counter)));
  select(inside.flatMap(batchesOf), false);
  address.searchParams.delete("hex");
  focusMap();
  ask();
});

/** A key that is pressed before the panel has come is meant for the new panel, and not for the one in view. */
function pressShortcut(key) {
  if (isWaiting()) heldKey = key;
  else atlas.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`)?.click();
}

atlas.addEventListener("keydown", (event) => {
  if (!event.target.matches(".chart-frame") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " ") {
    event.preventDefault();
    if (chosen) pickCounters(chosen, [...atlas.querySelectorAll(`[data-counter="${chosen}"]`)]);
  } else if (!event.key.startsWith("Arrow")) {
    pressShortcut(event.key);
  } else if (atlas.querySelector(".overview")) {
    camera.panBy(event);
  } else {
    event.preventDefault();
    const from = isDrawn(chosen) ? chosen : atlas.querySelector("[data-hex]")?.dataset.hex;
    const label = from && stepFrom(from, event.key, isDrawn);
    if (!label) return;
    pick(label);
    showChosen();
  }
});

atlas.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "post" || detail.target.id !== "survey") return;
  [isSaving, address] = [true, new URL(detail.requestConfig.parameters.back, location)];
});

atlas.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (isSaving) camera.redraw();
  if (asksAgain) return;
  const was = chosen;
  readPanel();
  camera.apply();
  drawSelection();
  if (centring || (chosen !== was && address.searchParams.has("hex"))) showChosen();
  document.getElementById("survey").scrollTop = 0;
  // So that a reload, as after a dialog, comes back to this selection.
  if (detail.target.id === "survey") history.replaceState(null, "", address);
  if (document.activeElement === document.body) focusMap();
});

atlas.addEventListener("htmx:afterRequest", ({ detail }) => {
  const key = detail.successful && heldKey;
  heldKey = null;
  if (isSaving && detail.requestConfig.verb === "post") {
    isSaving = false;
    if (asksAgain) ask();
    // An order that was refused leaves the old panel, and its selection.
    else readPanel();
    asksAgain = false;
  }
  if (key) pressShortcut(key);
});

atlas.addEventListener("chart:drawn", drawSelection);

// The replay stays on the chosen hex.
document.querySelector(".replay")?.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.hex = chosen;
});

readPanel();
drawSelection();
// A link from another page leads to its hex. A reload, or a return from a form, keeps the view.
const [{ type }] = performance.getEntriesByType("navigation");
if (location.search && type === "navigate" && !document.referrer.includes(location.pathname)) {
  centring = address.searchParams.has("hex") || address.searchParams.has("batch");
  if (centring) showChosen();
}
