// Discs as columns, for the scenes that lay out their own.

/** Between the rows of touching discs of diameter 1. */
export const ROW_PITCH = Math.sqrt(3) / 2;

/** `discAt(k)` gives the properties of the disc with id k. */
export function columnsOf(count, discAt) {
  const columns = Object.fromEntries(Object.keys(discAt(0)).map((name) => [name, new Float64Array(count)]));
  for (let k = 0; k < count; k++) {
    const disc = discAt(k);
    for (const name in disc) columns[name][k] = disc[name];
  }
  return columns;
}

/** The same, with ids in a fixed random order, as a fill gives them. */
export function shuffledColumnsOf(count, discAt) {
  const order = new Uint32Array(count);
  for (let k = 0, random = 1; k < count; k++) {
    random = (random * 48271) % 2147483647; // MINSTD
    const other = random % (k + 1);
    order[k] = order[other];
    order[other] = k;
  }
  return columnsOf(count, (k) => discAt(order[k]));
}
