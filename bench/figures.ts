import { availableParallelism, cpus } from 'node:os';
import { InvalidArgumentError } from 'commander';

export const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;

/** Parses an option. */
export function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

/** Between two ranks, it is interpolated. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = share * (sorted.length - 1);
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return below + (above - below) * (rank % 1);
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** As Markdown. */
export function printTable(heading: string[], rows: (string | number)[][]): void {
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((cells) => `${cells[column]}`.length)));
  for (const cells of [heading, widths.map((width) => '-'.repeat(width)), ...rows])
    console.log(`| ${cells.map((cell, column) => `${cell}`.padEnd(widths[column] ?? 0)).join(' | ')} |`);
}
