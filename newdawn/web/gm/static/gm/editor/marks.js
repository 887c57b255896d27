// Shows unsaved strokes: as marks over the server's drawing, and in words.

import { centreOf } from "../../ui/js/hexes.js";

export function element(name, attributes = {}, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

export function stamped(shape, labels) {
  return [...labels].map(centreOf).map(({ x, y }) => `M${x} ${y}${shape}`).join("");
}

export function inWords(stroke, { names }) {
  const where = stroke.hex ?? (stroke.hexes.length > 1 ? `${stroke.hexes.length} hexes` : stroke.hexes[0]);
  return `${whatOf(stroke, names)}: ${where}`;
}

function whatOf(stroke, names) {
  const named = (key) => names[key] ?? key;
  const sign = stroke.erase ? "No " : "";
  return {
    terrain: () => named(stroke.terrain),
    feature: () => sign + named(stroke.feature),
    owner: () => (stroke.owner ? named(stroke.owner) : "No owner"),
    reserve: () => `${stroke.amount || "No"} ${stroke.hidden ? "hidden " : ""}${named(stroke.resource)}`,
    region: () => (stroke.erase ? `Not in ${stroke.name}` : stroke.name),
    place: () => stroke.name ?? "No name",
    start: () => `Move ${named(stroke.start)}`,
  }[stroke.brush]();
}

/** By hex, the last stroke of each kind. `drawn` has the terrain of the hexes that the server drew one by one. */
function lastStrokes(strokes, drawn, { water }) {
  const hexes = new Map();
  for (const stroke of strokes.filter((each) => each.hexes)) {
    const kind = [stroke.brush, stroke.feature, stroke.resource, stroke.hidden, stroke.name].filter(Boolean).join();
    for (const label of stroke.hexes) {
      const kinds = hexes.get(label) ?? new Map();
      if (stroke.land_only && water.includes(kinds.get("terrain")?.terrain ?? drawn.get(label))) continue;
      hexes.set(label, kinds.set(kind, stroke));
    }
  }
  return hexes;
}

/** The layer, class, shape and any colour of each path that shows a stroke. One with none is shown in words. */
function pathsOf({ brush, terrain, feature, owner, erase }, { shapes, colours }) {
  const relief = (key) => (key in shapes ? [[1, `relief ${key}`, shapes[key]]] : []);
  if (brush === "terrain") return [[0, `ground ${terrain}`, shapes.hex], ...relief(terrain)];
  if (brush === "feature" && !erase) return relief(feature);
  if (brush === "owner" && owner) return [[2, "held", shapes.hex, colours[owner]]];
  return brush === "region" && !erase ? [[2, "in-region", shapes.hex]] : [];
}

/** Where each start is once the strokes are saved. A start that is put on another changes places with it. */
export function capitalsAfter(strokes, { starts }) {
  const capitals = { ...starts };
  for (const { start, hex } of strokes.filter(({ brush }) => brush === "start")) {
    const other = Object.keys(capitals).find((key) => capitals[key] === hex);
    if (other) capitals[other] = capitals[start];
    capitals[start] = hex;
  }
  return capitals;
}

export function marksOf(strokes, drawn, facts) {
  const hexes = lastStrokes(strokes, drawn, facts);
  const layers = [new Map(), new Map(), new Map()];
  const notes = [];
  for (const [label, kinds] of hexes) {
    let { x, y } = centreOf(label);
    for (const stroke of kinds.values()) {
      const paths = pathsOf(stroke, facts);
      for (const [layer, style, shape, color = "inherit"] of paths) {
        const d = (layers[layer].get(style + color)?.d ?? "") + stamped(shape, [label]);
        layers[layer].set(style + color, { class: style, color, d });
      }
      if (paths.length || !drawn.has(label)) continue;
      notes.push(element("text", { x, y: y - 6 }, whatOf(stroke, facts.names)));
      y += 12;
    }
  }
  const paths = layers.flatMap((layer) => [...layer.values()].map((each) => element("path", each)));
  const touched = element("path", { class: "touched", d: stamped(facts.shapes.hex, hexes.keys()) });
  return [...paths, touched, ...notes, ...namesAndStarts(strokes, facts)];
}

function namesAndStarts(strokes, facts) {
  const [given, routes] = [element("g", { class: "given" }), []];
  const places = new Map(strokes.filter(({ brush }) => brush === "place").map((each) => [each.hex, each]));
  for (const [label, stroke] of places) {
    given.append(element("text", centreOf(label), whatOf(stroke, facts.names)));
  }
  for (const [faction, label] of Object.entries(capitalsAfter(strokes, facts))) {
    if (!label || label === facts.starts[faction]) continue;
    const [from, to] = [centreOf(facts.starts[faction] ?? label), centreOf(label)];
    routes.push(
      element("path", { class: "held", color: facts.colours[faction] ?? "grey", d: stamped(facts.shapes.hex, [label]) }),
      element("path", { class: "route planned", d: `M${from.x} ${from.y}L${to.x} ${to.y}`, "marker-end": "url(#arrow)" }),
    );
    given.append(element("text", { x: to.x, y: to.y - 14 }, facts.names[faction] ?? faction));
  }
  return [...routes, given];
}
