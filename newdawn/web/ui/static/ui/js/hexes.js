// Hex geometry, as in atlas/hexes.py and ui/maps/geometry.py. Odd columns sit half a hex lower.

const [COLUMN, ROW] = [66, 76];
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** The column and the row, both counted from 0, or null for what is no label. */
export function columnAndRow(label) {
  const found = /^([A-Z]{1,3})([1-9]\d{0,3})$/.exec(label ?? "");
  return found && [[...found[1]].reduce((sum, letter) => sum * 26 + letter.charCodeAt() - 64, 0) - 1, found[2] - 1];
}

export function labelAt(column, row) {
  if (column < 0 || row < 0) return null;
  let letters = "";
  for (let rest = column; rest >= 0; rest = Math.floor(rest / 26) - 1) {
    letters = String.fromCharCode(65 + (rest % 26)) + letters;
  }
  return letters + (row + 1);
}

export function centreOf(label) {
  const at = columnAndRow(label);
  return at && { x: at[0] * COLUMN, y: (at[1] + (at[0] % 2) / 2) * ROW };
}

/** The hex that holds a point, which is the one with the nearest centre. */
export function labelUnder({ x, y }) {
  const [nearest] = [Math.floor(x / COLUMN), Math.ceil(x / COLUMN)]
    .map((column) => {
      const drop = (column & 1) / 2;
      const row = Math.round(y / ROW - drop);
      return { column, row, away: Math.hypot(x - column * COLUMN, y - (row + drop) * ROW) };
    })
    .sort((one, other) => one.away - other.away);
  return labelAt(nearest.column, nearest.row);
}

/** The hex and all within the radius. Some may lie off the map. */
export function around(label, radius) {
  const [column, row] = columnAndRow(label);
  const labels = [];
  for (let dq = -radius; dq <= radius; dq++) {
    for (let dr = Math.max(-radius, -dq - radius); dr <= Math.min(radius, radius - dq); dr++) {
      labels.push(labelAt(column + dq, row - (column >> 1) + dr + ((column + dq) >> 1)));
    }
  }
  return labels.filter(Boolean);
}

/** Where an arrow key leads, among the hexes that `exists` accepts. Sideways it keeps to the row if it can. */
export function stepFrom(label, key, exists) {
  const [[column, row], [right, down]] = [columnAndRow(label), ARROWS[key]];
  const rows = right ? [row, row + (column % 2 ? 1 : -1)] : [row + down];
  return rows.map((each) => labelAt(column + right, each)).find((each) => each && exists(each));
}
