const STATUSES = 500;
const ROWS = 25;

const keyAt = (index: number) => `s${index}`;

/** One long approval that winds down and up through 20 columns. Every fifth status can send it back by two. */
export const statuses = Array.from({ length: STATUSES }, (_, index) => {
  const column = Math.floor(index / ROWS);
  const row = column % 2 ? ROWS - 1 - (index % ROWS) : index % ROWS;
  const kind =
    index === 0 ? { kind: 'start' } : index === STATUSES - 1 ? { kind: 'end' } : { handlers: { starter: true } };
  return { key: keyAt(index), name: `Status ${index}`, ...kind, position: { x: column * 300, y: row * 120 } };
});

export const disposals = statuses
  .slice(0, -1)
  .flatMap(({ key }, index) => [
    { key: `on${index}`, name: 'Approve', from: key, to: keyAt(index + 1) },
    ...(index % 5 === 4 ? [{ key: `back${index}`, name: 'Revise', from: key, to: keyAt(index - 2) }] : []),
  ]);
