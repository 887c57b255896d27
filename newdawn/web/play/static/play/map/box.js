// Selecting by dragging a box over the map: with Shift held, or once after a button is pressed.

/** `choose` is given a function that says whether a point of the map is in the box. */
export function selectByBox(camera, button, choose) {
  const box = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  box.setAttribute("class", "selecting");
  const isArmed = (event) => event.shiftKey || button.ariaPressed === "true";
  let start = null;

  function boxTo(event) {
    const end = camera.pointAt(event);
    const [x, y] = [Math.min(start.x, end.x), Math.min(start.y, end.y)];
    return { x, y, width: Math.abs(end.x - start.x), height: Math.abs(end.y - start.y) };
  }

  function finish() {
    start = null;
    box.remove();
    button.ariaPressed = "false";
  }

  camera.pans = (event) => !isArmed(event);
  button.addEventListener("click", () => (button.ariaPressed = String(button.ariaPressed !== "true")));

  camera.root.addEventListener("pointerdown", (event) => {
    if (event.isPrimary && isArmed(event) && event.target.closest("svg.chart")) start = camera.pointAt(event);
  });

  addEventListener("pointermove", (event) => {
    if (!start || !event.isPrimary) return;
    for (const [name, value] of Object.entries(boxTo(event))) box.setAttribute(name, value);
    camera.svg.append(box);
  });

  addEventListener("pointerup", (event) => {
    if (!start || !event.isPrimary) return;
    const { x, y, width, height } = boxTo(event);
    finish();
    if (camera.dragged) choose((point) => point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height);
  });

  addEventListener("pointercancel", finish);
}
