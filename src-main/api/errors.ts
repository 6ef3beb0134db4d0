import { ORPCError, ValidationError } from '@orpc/server';
import { z } from 'zod';
import { InputError } from '../core/input/error.ts';
import { issuesOfMeant } from '../core/input/issues.ts';
import type { Refusal } from '../core/refusals/refusal.ts';
import type { Language, Words } from '../core/words.ts';
import { WorkspaceError } from '../store/workspace-error.ts';

/** The failures that are not refusals of a command, with their HTTP statuses. */
const ERROR_STATUSES = {
  'invalid-input': 400,
  unauthorized: 401,
  forbidden: 403,
  'wrong-host': 403,
  'wrong-origin': 403,
  'not-found': 404,
  conflict: 409,
  'stale-version': 409,
  'too-large': 413,
  'invalid-file': 422,
  'invalid-directory': 422,
  'flow-has-errors': 422,
  abandoned: 422,
  throttled: 429,
  internal: 500,
  unavailable: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUSES;

const REFUSED_STATUS = 422;
const MOST_ISSUES = 20;

export const wordsSchema = z.object({ zh: z.string(), en: z.string() });

const problemSchema = z.object({
  field: z.string().optional(),
  row: z.int().optional(),
  column: z.string().optional(),
  file: z.string().optional(),
  line: z.int().optional(),
  message: wordsSchema,
});
export type Problem = z.infer<typeof problemSchema>;

export const errorBodySchema = z.object({
  code: z.string(),
  message: z.string().describe('In English, or in Chinese where Accept-Language prefers it'),
  words: wordsSchema,
  problems: z.array(problemSchema).optional(),
});
export type ErrorBody = z.infer<typeof errorBodySchema>;

export type ApiError = ORPCError<string, { words: Words; problems?: Problem[] }>;

function apiError(code: string, status: number, words: Words, problems?: Problem[]): ApiError {
  return new ORPCError(code, { status, message: words.en, data: { words, problems } });
}

export const failure = (code: ErrorCode, en: string, zh: string, problems?: Problem[]): ApiError =>
  apiError(code, ERROR_STATUSES[code], { en, zh }, problems);

export const refusalError = ({ code, message, problems }: Refusal): ApiError =>
  apiError(code, REFUSED_STATUS, message, problems);

export function problemsError(code: ErrorCode, problems: Problem[]): ApiError {
  const lines = (language: Language) =>
    problems
      .map(({ file, line, field, message }) => {
        const where = [file, line, field].filter((part) => part !== undefined).join(':');
        return where ? `${where}: ${message[language]}` : message[language];
      })
      .join('\n');
  return failure(code, lines('en'), lines('zh'), problems);
}

export const notFound = (en: string, zh: string, name: string): ApiError =>
  failure('not-found', `There is no ${en} "${name}".`, `找不到${zh}“${name}”。`);

const chineseIssue = z.locales.zhCN().localeError;

function issueProblem(issue: z.core.$ZodIssue): Problem {
  const worded = issue.code === 'invalid_type' ? `应为 ${issue.expected}` : chineseIssue(issue as z.core.$ZodRawIssue);
  const zh = issue.code === 'custom' || typeof worded !== 'string' ? issue.message : worded;
  return { field: issue.path.join('.') || undefined, message: { en: issue.message, zh } };
}

/** Of a value that fits no alternative of a union, zod says only "Invalid input". */
function causesOf(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const meant = issue.code === 'invalid_union' ? issuesOfMeant(issue).slice(0, MOST_ISSUES) : [];
  if (meant.length === 0) return [issue];
  return meant.flatMap((cause) => causesOf({ ...cause, path: [...issue.path, ...cause.path] }));
}

function invalidInput(issues: readonly unknown[]): ApiError {
  const causes = (issues.slice(0, MOST_ISSUES) as z.core.$ZodIssue[]).flatMap(causesOf);
  return problemsError('invalid-input', causes.slice(0, MOST_ISSUES).map(issueProblem));
}

/** For input that does not come through the router. */
export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw invalidInput(parsed.error.issues);
  return parsed.data;
}

export const isApiError = (error: unknown): error is ApiError =>
  error instanceof ORPCError && error.data?.words !== undefined;

/** Undefined for a fault of the program, which is nobody's input. */
export function explain(error: unknown): ApiError | undefined {
  if (isApiError(error)) return error;
  if (error instanceof WorkspaceError && error.code === 'upkeep')
    return failure('conflict', error.words.en, error.words.zh);
  if (error instanceof InputError) return problemsError('invalid-file', error.problems);
  if (error instanceof ORPCError && error.code === 'BAD_REQUEST' && error.cause instanceof ValidationError) {
    return invalidInput(error.cause.issues);
  }
  return undefined;
}

export function errorBody({ code, data }: ApiError, language: Language): ErrorBody {
  return { code, message: data.words[language], ...data };
}
