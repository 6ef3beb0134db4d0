import { z } from 'zod';
import { idSchema, nameSchema } from './names.ts';

export const DEFAULT_PATTERN = '{series}〔{year}〕{number}号';

/** How a series writes its numbers. A series that has no settings uses the default pattern and starts at 1. */
export const seriesSchema = z
  .strictObject({
    key: nameSchema,
    pattern: nameSchema.optional().describe('With {series}, {company}, {year}, and {number} or {number:4} to pad it'),
    perCompany: z.boolean().optional(),
    starts: z
      .array(z.strictObject({ year: z.int(), company: idSchema.optional(), number: z.int().min(1).max(99_999_999) }))
      .max(1_000)
      .optional()
      .describe('The first number of a year, for a counter that has given none in it'),
  })
  .superRefine(({ pattern = DEFAULT_PATTERN, perCompany, starts = [] }, context) => {
    const complain = (path: string, message: string) => context.addIssue({ code: 'custom', path: [path], message });
    const used = [...pattern.matchAll(/\{([^}]*)\}/g)].map((match) => match[1]?.replace(/^number:[1-9]$/, 'number'));
    const unknown = used.find((name) => !['series', 'company', 'year', 'number'].includes(name ?? ''));
    if (unknown !== undefined) complain('pattern', `{${unknown}} is not one of {series}, {company}, {year}, {number}`);
    for (const needed of ['year', 'number', ...(perCompany ? ['company'] : [])]) {
      if (!used.includes(needed)) complain('pattern', `without {${needed}}, two documents would get the same number`);
    }
    if (starts.some(({ company }) => (company !== undefined) !== Boolean(perCompany))) {
      complain('starts', 'a starting number names a company exactly when the series counts per company');
    }
  });
export type Series = z.infer<typeof seriesSchema>;

export function formatNumber(series: Series, parts: { company: string; year: number; number: number }): string {
  return (series.pattern ?? DEFAULT_PATTERN).replace(
    /\{(series|company|year|number)(?::(\d))?\}/g,
    (_, name: 'series' | keyof typeof parts, width = '0') =>
      name === 'series' ? series.key : String(parts[name]).padStart(Number(width), '0'),
  );
}
