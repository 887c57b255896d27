// Pan and zoom for the chart in a `.chart-frame`: by dragging, the wheel, a pinch, buttons or keys.

import { Layers } from "./layers.js";

const [NARROWEST, LEGIBLE, DRAG] = [260, 1.25, 6];
const ZOOMS = { in: 0.7, out: 1 / 0.7, "+": 0.7, "=": 0.7, "-": 1 / 0.7 };
const PANS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const numbers = (text) => text.split(" ").map(Number);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** Whether the last press moved the map, and so was no click. */
  dragged = false;
  /** Whether a press may move the map. The editor keeps some presses for its brush. */
  pans = () => true;
  #pointers = new Map();
  #layers = new Layers(this);

  /** `root` holds the frame, which may be replaced. Call `apply` when it is. A `remembered` view outlasts the page. */
  constructor(root, { remembered = false } = {}) {
    this.root = root;
    this.#fit(numbers(this.svg.getAttribute("viewBox")));
    // On a small screen the home view would be too small to read.
    if ("home" in this.svg.dataset) this.width = Math.min(this.width, this.svg.clientWidth * LEGIBLE);
    if (remembered) this.#remember(`view:${location.pathname}`);
    this.apply();

    const onChart = (handler) => (event) => event.target.closest("svg.chart") && handler.call(this, event);
    root.addEventListener("pointerdown", onChart(this.#press));
    root.addEventListener("wheel", onChart(this.#wheel), { passive: false });
    root.addEventListener("dragstart", onChart((event) => event.preventDefault()));
    root.addEventListener("click", ({ target }) => this.#command(target.closest("[data-zoom]")?.dataset.zoom));
    root.addEventListener("keydown", ({ target, key }) => target.matches(".chart-frame") && this.#command(key));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", ({ pointerId }) => this.#pointers.delete(pointerId));
    addEventListener("pointercancel", ({ pointerId }) => this.#pointers.delete(pointerId));
    addEventListener("resize", () => this.apply());
  }

  get svg() {
    return this.root.querySelector(".chart-frame svg.chart");
  }

  get whole() {
    return numbers(this.svg.dataset.whole);
  }

  /** The map's units to a pixel. */
  get scale() {
    return this.width / this.svg.clientWidth;
  }

  get height() {
    return (this.width * this.svg.clientHeight) / this.svg.clientWidth;
  }

  apply() {
    if (!this.svg?.clientWidth) return;
    const [left, top, width, height] = this.whole;
    this.width = clamp(this.width, NARROWEST, 3 * Math.max(width, height));
    this.x = clamp(this.x, left, left + width);
    this.y = clamp(this.y, top, top + height);
    const box = [this.x - this.width / 2, this.y - this.height / 2, this.width, this.height];
    this.svg.setAttribute("viewBox", box.join(" "));
    this.#layers.follow(box);
  }

  /** The point of the map that is under a pointer. */
  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  /** Goes close enough to a point for its hexes to be drawn. */
  closeIn({ x, y }) {
    Object.assign(this, { x, y, width: Math.min(this.width, this.svg.clientWidth * LEGIBLE) });
    this.apply();
  }

  /** Moves a quarter of the view for an arrow key, on a map where those keys pick no hex. */
  panBy(event) {
    if (!event.target.matches(".chart-frame") || !(event.key in PANS)) return;
    event.preventDefault();
    this.x += (PANS[event.key][0] * this.width) / 4;
    this.y += (PANS[event.key][1] * this.height) / 4;
    this.apply();
  }

  /** Brings a point into view, if it is out of it. */
  reveal(x, y) {
    if (Math.abs(x - this.x) > this.width / 2 - 30) this.x = x;
    if (Math.abs(y - this.y) > this.height / 2 - 30) this.y = y;
    this.apply();
  }

  redraw() {
    this.#layers.redraw();
  }

  #remember(key) {
    Object.assign(this, JSON.parse(sessionStorage.getItem(key)));
    addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(this, ["x", "y", "width"])));
  }

  #fit([left, top, width, height]) {
    [this.x, this.y] = [left + width / 2, top + height / 2];
    this.width = Math.max(width, (height * this.svg.clientWidth) / this.svg.clientHeight);
  }

  #command(name) {
    if (name === "all") this.#fit(this.whole);
    else if (name in ZOOMS) this.width *= ZOOMS[name];
    else return;
    this.apply();
  }

  /** The point under the pointer stays there. */
  #zoom(factor, clientX, clientY) {
    if (this.width * factor < NARROWEST) return;
    const point = this.pointAt({ clientX, clientY });
    this.x = point.x + (this.x - point.x) * factor;
    this.y = point.y + (this.y - point.y) * factor;
    this.width *= factor;
    this.apply();
  }

  #wheel(event) {
    event.preventDefault();
    this.#zoom(Math.exp(clamp(event.deltaY, -100, 100) / 500), event.clientX, event.clientY);
  }

  #press(event) {
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY, pans: this.pans(event) });
    this.dragged = this.#pointers.size > 1;
  }

  #move({ pointerId, clientX: x, clientY: y }) {
    const last = this.#pointers.get(pointerId);
    if (!last || (!this.dragged && Math.hypot(x - last.x, y - last.y) < DRAG)) return;
    this.dragged = true;
    const other = [...this.#pointers.values()].find((each) => each !== last);
    if (other) {
      const spread = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      this.#zoom(spread(last) / spread({ x, y }), other.x, other.y);
    } else if (last.pans) {
      this.x -= (x - last.x) * this.scale;
      this.y -= (y - last.y) * this.scale;
      this.apply();
    }
    this.#pointers.set(pointerId, { ...last, x, y });
  }
}
