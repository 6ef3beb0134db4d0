import { formatNumber } from '../numbers.ts';
import { dateIn } from '../time/calendar.ts';
import type { Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { writeFields } from '../turn/scope.ts';

/** Gives the next number of a series, unless the document has one. Formulas may read it. */
export function giveNumber(doc: Doc, site: Site, key: string): void {
  const { instance, world, turn } = doc;
  if (instance.documentNumber !== undefined) return;
  const series = world.series(key) ?? { key };
  const { company } = world.directory.placeOf(world.directory.postOf(instance.starter));
  const year = Number(dateIn(world.timeZone, world.now).slice(0, 4));
  const counter = { series: key, company: series.perCompany ? (company?.id ?? '') : '', year };
  const givenNow = turn.numbers.findLast((given) => given.series === key && given.company === counter.company);
  const last = givenNow?.number ?? world.lastNumber(counter);
  const first = series.starts?.find((start) => start.year === year && (start.company ?? '') === counter.company);
  const number = last > 0 ? last + 1 : (first?.number ?? 1);
  const text = formatNumber(series, { company: company ? (company.shortName ?? company.name) : '', year, number });
  turn.numbers.push({ ...counter, number, text, instance: instance.id });
  instance.documentNumber = text;
  doc.entry.documentNumber = text;
  writeFields(doc, site, {});
}
