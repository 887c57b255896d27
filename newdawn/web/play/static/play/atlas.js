// Picking hexes on the map, by pointer or by arrow key. The server answers each pick with its panel.

import { Camera } from "../ui/js/panning.js";

const STEPS = { ArrowUp: [0, -76], ArrowDown: [0, 76], ArrowLeft: [-66, 0], ArrowRight: [66, 0] };

const atlas = document.getElementById("atlas");
const camera = new Camera(atlas);
const centreOf = (hex) => hex.transform.baseVal[0].matrix;
const hexCalled = (label) => atlas.querySelector(`[data-hex="${label}"]`);
let chosen = document.getElementById("picked").dataset.label;

function mark(label) {
  chosen = label;
  const hex = hexCalled(label);
  atlas.querySelector(".chosen").setAttribute("transform", hex?.getAttribute("transform") ?? "scale(0)");
  if (hex) camera.reveal(centreOf(hex).e, centreOf(hex).f);
}

function pick(label) {
  mark(label);
  document.getElementById("picker-hex").value = label;
  htmx.trigger("#picker", "submit");
}

// Columns are staggered, so a step sideways also goes half a hex up or down, by turns.
function neighbour([right, down]) {
  const from = centreOf(hexCalled(chosen) ?? atlas.querySelector("[data-hex]"));
  const sway = right ? (from.f % 76 ? -38 : 38) : 0;
  const at = (y) => atlas.querySelector(`[data-hex][transform="translate(${from.e + right} ${y})"]`);
  return at(from.f + down + sway) ?? at(from.f + down - sway);
}

atlas.addEventListener("click", (event) => {
  const [hex, link] = [event.target.closest("[data-hex]"), event.target.closest("a[data-pick]")];
  if (hex || link) event.preventDefault();
  if (hex && !camera.dragged) pick(hex.dataset.hex);
  if (link) {
    htmx.ajax("GET", link.href, { source: "#survey", target: "#survey" });
    atlas.querySelector(".chart-frame").focus();
  }
});

atlas.addEventListener("keydown", (event) => {
  if (!event.target.matches(".chart-frame") || !(event.key in STEPS)) return;
  event.preventDefault();
  const hex = neighbour(STEPS[event.key]);
  if (hex) pick(hex.dataset.hex);
});

atlas.addEventListener("htmx:afterSwap", ({ detail }) => {
  const panel = document.getElementById("picked").dataset;
  camera.apply();
  mark(panel.label);
  atlas.querySelector(".route.planned").setAttribute("points", panel.route);
  // So that a reload, as after an order, comes back to this hex.
  if (detail.target.id === "survey") history.replaceState(null, "", detail.xhr.responseURL);
});

// The replay stays on the chosen hex.
document.querySelector(".replay")?.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.hex = chosen;
});

mark(chosen);
