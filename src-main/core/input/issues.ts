import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import type { Words } from '../words.ts';

export type Path = readonly PropertyKey[];

export interface Complaint {
  path: Path;
  message: Words;
  wantsText?: boolean;
}

type Issue = z.core.$ZodIssue;

const chinese = z.locales.zhCN().localeError;

/** zod's issues as sentences for the person who wrote the file. */
export function complaintsOf(
  issues: readonly Issue[],
  schema: z.ZodType,
  data: unknown,
  above: Path = [],
): Complaint[] {
  return issues.flatMap((issue): Complaint[] => {
    const path = [...above, ...issue.path];
    const name = path.findLast((part) => typeof part === 'string');
    const say = (en: string, zh: string) => [
      {
        path,
        message: name ? { en: `"${name}" ${en}`, zh: `“${name}”${zh}` } : { en: `the file ${en}`, zh: `文件${zh}` },
      },
    ];
    const oneOf = (values: readonly unknown[]) => {
      const listed = values.filter((value) => value !== undefined).join(', ');
      return say(`must be one of: ${listed}`, `须为以下之一：${listed}`);
    };

    if (issue.code === 'unrecognized_keys') {
      const known = keysAt(schema, data, path);
      return issue.keys.map((key) => {
        const nearest = closest(key, known);
        return {
          path: [...path, key],
          message: {
            en: `unknown key "${key}"; the nearest is "${nearest}"`,
            zh: `未知的键“${key}”，最接近的是“${nearest}”`,
          },
        };
      });
    }
    if (issue.code === 'invalid_union') {
      if (issue.errors.length === 0) return oneOf('options' in issue ? (issue.options ?? []) : []);
      return complaintsOf(issuesOfMeant(issue), schema, data, path);
    }
    if (issue.input === undefined) return say('is missing', '缺失');
    if (issue.code === 'invalid_value') return oneOf(issue.values);
    if (issue.code === 'invalid_type') {
      const [en, zh] = KINDS[issue.expected] ?? [issue.expected, issue.expected];
      return say(`must be ${en}`, `须为${zh}`).map((complaint) => ({
        ...complaint,
        wantsText: issue.expected === 'string',
      }));
    }
    const message = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
    const translated = issue.code === 'custom' ? undefined : chinese(issue as z.core.$ZodRawIssue);
    return say(`is not valid: ${message}`, `无效：${typeof translated === 'string' ? translated : message}`);
  });
}

const KINDS: Readonly<Record<string, readonly [string, string]>> = {
  string: ['text', '文字'],
  number: ['a number', '数字'],
  int: ['a whole number', '整数'],
  boolean: ['true or false', ' true 或 false'],
  array: ['a list', '列表'],
  object: ['a map of keys and values', '键值映射'],
  record: ['a map of keys and values', '键值映射'],
};

/** The issues of the union's alternative that the value is least unlike. Their paths start at the union. */
export const issuesOfMeant = ({ errors }: z.core.$ZodIssueInvalidUnion): Issue[] =>
  errors.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0] ?? [];

/** How unlike one alternative of a union the value is. */
function distanceOf(issues: readonly Issue[]): number {
  const weightOf = (issue: Issue): number => {
    if (issue.path.length > 0) return 1;
    if (issue.code === 'unrecognized_keys') return 100 * issue.keys.length;
    if (issue.code === 'invalid_union') return Math.min(...issue.errors.map(distanceOf));
    if (issue.code === 'invalid_value') return typeof issue.input === 'string' ? 10 : 10_000;
    return issue.code === 'invalid_type' ? 10_000 : 1;
  };
  return issues.reduce((sum, issue) => sum + weightOf(issue), 0);
}

/** The keys that the schema allows in the map at this path. */
function keysAt(schema: z.core.$ZodType, data: unknown, path: Path): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), data, path);
  const record = (data ?? {}) as Record<PropertyKey, unknown>;
  if (schema instanceof z.ZodUnion) {
    const tag = schema instanceof z.ZodDiscriminatedUnion ? schema.def.discriminator : undefined;
    return schema.options
      .filter(
        (option) => !tag || (option instanceof z.ZodObject && z.safeParse(option.shape[tag], record[tag]).success),
      )
      .flatMap((option) => keysAt(option, data, path));
  }
  const [first, ...rest] = path;
  if (first === undefined) return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  if (schema instanceof z.ZodArray) return keysAt(schema.element, record[first], rest);
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, record[first], rest);
  const member = schema instanceof z.ZodObject ? schema.shape[String(first)] : undefined;
  return member ? keysAt(member, record[first], rest) : [];
}
