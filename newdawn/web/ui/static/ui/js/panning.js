// Pan and zoom for the chart in a `.chart-frame`: by dragging, the wheel, a pinch, buttons or keys.

const [NARROWEST, LEGIBLE, DRAG] = [260, 1.25, 6];
const ZOOMS = { in: 0.7, out: 1 / 0.7, "+": 0.7, "=": 0.7, "-": 1 / 0.7 };
const numbers = (text) => text.split(" ").map(Number);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** Whether the last press moved the map, and so was no click. */
  dragged = false;
  #pointers = new Map();

  /** `root` holds the frame, which may be replaced. Call `apply` when it is. */
  constructor(root) {
    this.root = root;
    this.whole = numbers(this.svg.getAttribute("viewBox"));
    this.#fit(numbers(this.svg.dataset.home ?? this.svg.getAttribute("viewBox")));
    // On a small screen the whole would be too small to read.
    this.width = Math.min(this.width, this.svg.clientWidth * LEGIBLE);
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

  get height() {
    return (this.width * this.svg.clientHeight) / this.svg.clientWidth;
  }

  apply() {
    const [left, top, width, height] = this.whole;
    this.width = clamp(this.width, NARROWEST, 3 * Math.max(width, height));
    this.x = clamp(this.x, left, left + width);
    this.y = clamp(this.y, top, top + height);
    const box = [this.x - this.width / 2, this.y - this.height / 2, this.width, this.height];
    this.svg.setAttribute("viewBox", box.join(" "));
  }

  /** Brings a point into view, if it is out of it. */
  reveal(x, y) {
    if (Math.abs(x - this.x) > this.width / 2 - 30) this.x = x;
    if (Math.abs(y - this.y) > this.height / 2 - 30) this.y = y;
    this.apply();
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
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    this.x = point.x + (this.x - point.x) * factor;
    this.y = point.y + (this.y - point.y) * factor;
    this.width *= factor;
    this.apply();
  }

  #wheel(event) {
    event.preventDefault();
    this.#zoom(Math.exp(clamp(event.deltaY, -100, 100) / 500), event.clientX, event.clientY);
  }

  #press({ pointerId, clientX, clientY }) {
    this.#pointers.set(pointerId, { x: clientX, y: clientY });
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
    } else {
      const scale = this.width / this.svg.clientWidth;
      this.x -= (x - last.x) * scale;
      this.y -= (y - last.y) * scale;
      this.apply();
    }
    this.#pointers.set(pointerId, { x, y });
  }
}
