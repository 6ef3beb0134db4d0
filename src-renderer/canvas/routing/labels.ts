import { distance, GRID, grow, type Point, type Rect, segmentsOf, toward } from '../geometry.ts';
import { ACROSS, IN_BOX, LABEL, type Terrain, UPRIGHT } from './terrain.ts';

const HEIGHT = 20;
const MAX_WIDTH = 156;
const PADDING = 14;
const LETTER = { wide: 12, narrow: 6.8 };
/** How far along its arrow a label may go, and where it would like to be: near the status whose choice it is. */
const REACH = 60 * GRID;
const IDEAL = 7 * GRID;
const ARROWHEAD = 10;
const COST = { box: 60, label: 40, line: 25, beside: 12, corner: 8, perStep: 0.5 };

const FONT_SIZE = 12;
const letterWidth = (letter: string) => (letter > '\u2e7f' ? LETTER.wide : LETTER.narrow);

/** For text that no style sheet will cut. */
export function cutToFit(text: string, width: number, fontSize: number): string {
  let room = (width * FONT_SIZE) / fontSize;
  const letters = [...text];
  const end = letters.findIndex((letter) => {
    room -= letterWidth(letter);
    return room < 0;
  });
  return end < 0 ? text : `${letters.slice(0, end - 1).join('')}…`;
}

/** Reckoned rather than measured, so that routing needs no page. The label is cut to fit. */
function widthOf(text: string): number {
  const letters = [...text].reduce((sum, letter) => sum + letterWidth(letter), 0);
  return Math.min(Math.ceil(letters) + PADDING, MAX_WIDTH);
}

/** The clearest spot on the line or just beside it. The terrain must not hold the line itself yet. */
export function placeLabel(terrain: Terrain, points: readonly Point[], text: string): Rect | undefined {
  const width = widthOf(text);
  const segments = segmentsOf(points);
  const length = segments.reduce((sum, [from, to]) => sum + distance(from, to), 0);
  const ideal = Math.min((length - ARROWHEAD / 2) / 2, IDEAL);
  let best: { rect: Rect; cost: number } | undefined;
  let travelled = 0;

  for (const [from, to] of segments) {
    const span = distance(from, to);
    const level = from.y === to.y;
    const aside = level ? { x: 0, y: HEIGHT / 2 + 3 } : { x: width / 2 + 3, y: 0 };
    const room = (level ? width : HEIGHT) / 2 + 4;
    for (let along = 0; along <= span && travelled + along <= REACH; along += GRID / 2) {
      const point = toward(from, to, along);
      const cramped = along < room || span - along < room + (to === points.at(-1) ? ARROWHEAD : 0);
      for (const side of [0, 1, -1]) {
        const [x, y] = [point.x + aside.x * side - width / 2, point.y + aside.y * side - HEIGHT / 2];
        const rect = { x, y, width, height: HEIGHT };
        const clear = grow(rect, GRID / 2);
        const cost =
          terrain.count(clear, IN_BOX) * COST.box +
          terrain.count(clear, LABEL) * COST.label +
          terrain.count(clear, ACROSS | UPRIGHT) * COST.line +
          (side ? COST.beside : 0) +
          (cramped ? COST.corner : 0) +
          (Math.abs(travelled + along - ideal) / GRID) * COST.perStep;
        if (!best || cost < best.cost) best = { rect, cost };
      }
    }
    travelled += span;
  }
  return best?.rect;
}
