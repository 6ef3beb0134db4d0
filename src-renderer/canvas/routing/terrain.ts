import { GRID, grow, type Point, type Rect, rectBetween, segmentsOf } from '../geometry.ts';

export const IN_BOX = 1;
export const NEAR_BOX = 2;
export const LABEL = 4;
export const ACROSS = 8;
export const UPRIGHT = 16;

const SPAN = 2 ** 14;

/** Columns and rows wrap round, far beyond any drawing, so that a cell is one small integer. */
export const cellKey = (column: number, row: number): number => (column & (SPAN - 1)) * SPAN + (row & (SPAN - 1));

/** What already lies on each point of the grid: boxes, labels and arrows. */
export class Terrain {
  readonly #cells = new Map<number, number>();

  at(column: number, row: number): number {
    return this.#cells.get(cellKey(column, row)) ?? 0;
  }

  /** How many grid points in the rectangle hold any of `marks`. */
  count(rect: Rect, marks: number): number {
    let found = 0;
    eachCell(rect, (column, row) => {
      if (this.at(column, row) & marks) found++;
    });
    return found;
  }

  addBox(box: Rect): void {
    this.#mark(grow(box, GRID / 2), IN_BOX);
    this.#mark(grow(box, GRID), NEAR_BOX);
  }

  addLabel(label: Rect): void {
    this.#mark(grow(label, GRID / 2), LABEL);
  }

  addLine(points: readonly Point[]): void {
    for (const [a, b] of segmentsOf(points)) {
      this.#mark(rectBetween(a, b), a.x === b.x ? UPRIGHT : ACROSS);
    }
  }

  #mark(rect: Rect, mark: number): void {
    eachCell(rect, (column, row) => this.#cells.set(cellKey(column, row), this.at(column, row) | mark));
  }
}

function eachCell({ x, y, width, height }: Rect, visit: (column: number, row: number) => void): void {
  const [left, top] = [Math.ceil(x / GRID), Math.ceil(y / GRID)];
  const columns = Math.min(Math.floor((x + width) / GRID) - left, SPAN);
  const rows = Math.min(Math.floor((y + height) / GRID) - top, SPAN);
  for (let column = 0; column <= columns; column++) {
    for (let row = 0; row <= rows; row++) visit(left + column, top + row);
  }
}
