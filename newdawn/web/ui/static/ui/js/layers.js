// Keeps a chart's drawing in step with its camera: names stay readable, and a large map fetches what is in view.

const [LETTERS, FAR, SPARE, PAUSE] = [12, 2.1, 0.18, 150];

export class Layers {
  #timer;
  #box;
  #isFetching = false;
  #isStale = false;

  constructor(camera) {
    this.camera = camera;
  }

  /** `box` is the left, top, width and height that are now in view. */
  follow(box) {
    this.#sizeNames();
    clearTimeout(this.#timer);
    this.#box = box;
    // The server would finish a request that was given up, so the next waits for its answer.
    if (!this.#isFetching && this.#isWanting(box)) this.#timer = setTimeout(() => this.#fetch(box), PAUSE);
  }

  /** Fetches the drawing again, as what it shows has changed. */
  redraw() {
    this.#isStale = true;
    clearTimeout(this.#timer);
    if (!this.#isFetching) this.#fetch(this.#box);
  }

  get #drawn() {
    return this.camera.svg.querySelector(".layers");
  }

  #sizeNames() {
    const { svg, scale } = this.camera;
    const names = svg.querySelector(".names");
    names.setAttribute("font-size", LETTERS * Math.max(scale, 0.7));
    for (const name of names.children) name.classList.toggle("crowded", name.dataset.upto < scale);
    this.#drawn.classList.toggle("far", scale > FAR);
    svg.style.setProperty("--grown", Math.max(1, scale * 0.7));
  }

  /** Whether some of the map in view is not drawn, or is an overview that could now be finer. */
  #isWanting(box) {
    if (this.#isStale) return true;
    const covers = this.#drawn.dataset.covers?.split(" ").map(Number);
    if (!covers || !this.camera.svg.dataset.source) return false;
    const whole = this.camera.whole;
    const onMap = (view, axis) => [
      Math.max(view[axis], whole[axis]),
      Math.min(view[axis] + view[axis + 2], whole[axis] + whole[axis + 2]),
    ];
    const isCovered = [0, 1].every((axis) => {
      const [[from, to], [first, last]] = [onMap(box, axis), onMap(covers, axis)];
      return from >= first - 1 && to <= last + 1;
    });
    const length = ([from, to]) => to - from;
    const area = (view) => length(onMap(view, 0)) * length(onMap(view, 1));
    return !isCovered || (this.#drawn.matches(".overview") && area(widened(box)) < 0.7 * area(covers));
  }

  async #fetch(box) {
    const { svg } = this.camera;
    const address = new URL(svg.dataset.source, location);
    address.searchParams.set("view", widened(box).join(","));
    const wasStale = this.#isStale;
    [this.#isFetching, this.#isStale] = [true, false];
    // A redirect leads to the page for signing in, which is no map.
    const drawing = await fetch(address, { redirect: "error" })
      .then((response) => response.ok && response.text())
      .catch(() => false);
    this.#isFetching = false;
    svg.parentElement.querySelector("[data-undrawn]").hidden = Boolean(drawing);
    if (drawing && svg.isConnected) {
      this.#drawn.outerHTML = drawing;
      this.#sizeNames();
      svg.dispatchEvent(new Event("chart:drawn", { bubbles: true }));
    }
    if ((this.#box !== box || this.#isStale) && this.camera.svg) this.follow(this.#box);
    // The next move of the map tries again.
    this.#isStale ||= wasStale && !drawing;
  }
}

/** A little more than is in view, so that a short drag needs nothing new. */
function widened([left, top, width, height]) {
  return [left - width * SPARE, top - height * SPARE, width * (1 + 2 * SPARE), height * (1 + 2 * SPARE)].map(Math.round);
}
