import { hash } from 'node:crypto';
import type { AnyCommand } from '../core/command.ts';
import type { Instance, InstanceState } from '../core/instance.ts';
import type { Refusal } from '../core/refusals/refusal.ts';
import { countSeats } from '../core/tree/seats.ts';
import { workItems } from '../core/tree/waits.ts';
import { openVisitsOf } from '../core/tree/walk.ts';
import type { TodoEntry } from '../core/view/types.ts';
import type { CommandTable } from '../store/tables.ts';
import { messageOf } from '../store/workspace-error.ts';

const MOST_TODO_IN_ANSWER = 100;

export interface Caller {
  /** The calling system or person, which scopes command ids. Never empty. */
  id: string;
  admin: boolean;
  /** For the log. */
  credential?: string;
}

/** Sends continuations, deadlines and extensions' answers. */
export const ENGINE: Caller = { id: '', admin: false };

export interface AppliedAnswer {
  result: 'applied';
  instance: string;
  state: InstanceState;
  revision: number;
  /** The first of `todoTotal` work items. */
  todo: TodoEntry[];
  todoTotal: number;
}

export type Answer =
  | AppliedAnswer
  | { result: 'refused'; refusal: Refusal }
  | { result: 'queued' }
  /** The database is away, and the command is on this machine's disk until it is back. */
  | { result: 'spooled' }
  /** The id has been used for another command. */
  | { result: 'conflict' }
  /** The id was settled before this arrived, or its command was discarded. */
  | { result: 'abandoned' };

/** The engine could not store the command. Whether it took effect is unknown: send it again, or settle its id. */
export class Unavailable extends Error {
  constructor(cause: unknown) {
    super(`The engine cannot store commands now: ${messageOf(cause)}`, { cause });
    this.name = 'Unavailable';
  }
}

const countWorkItems = (instance: Instance) =>
  openVisitsOf(instance, 'task').reduce((total, { visit }) => total + countSeats(visit).items, 0);

export function appliedAnswer(instance: Instance): AppliedAnswer {
  const { id, state, revision } = instance;
  const todo = workItems(instance, MOST_TODO_IN_ANSWER).map(({ id, person, status }) => ({ item: id, person, status }));
  const todoTotal = todo.length < MOST_TODO_IN_ANSWER ? todo.length : countWorkItems(instance);
  return { result: 'applied', instance: id, state, revision, todo, todoTotal };
}

type StoredTodo = [item: string, person: string, status: string];

/** An answer as it is kept. Every vote of a large countersign keeps a hundred work items, so they are written short. */
export function answerText(answer: Answer): string {
  if (answer.result !== 'applied') return JSON.stringify(answer);
  const from = answer.instance.length;
  const todo = answer.todo.map(({ item, person, status }): StoredTodo => [item.slice(from), person, status]);
  return JSON.stringify({ ...answer, todo });
}

export function readAnswer(text: string): Answer {
  const answer = JSON.parse(text);
  if (answer.result !== 'applied') return answer;
  const todo = answer.todo.map(([item, person, status]: StoredTodo) => ({
    item: answer.instance + item,
    person,
    status,
  }));
  return { ...answer, todo };
}

export type Recorded = Pick<CommandTable, 'digest' | 'result' | 'answer'>;

export function repeatedAnswer(recorded: Recorded, digest: string): Answer {
  if (recorded.result === 'abandoned') return { result: 'abandoned' };
  if (recorded.digest !== digest) return { result: 'conflict' };
  return recorded.answer === null ? { result: 'queued' } : readAnswer(recorded.answer);
}

function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'string' ? `${value.length}"${value}` : `${value}`;
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  let text = '{';
  for (const key of Object.keys(value).sort()) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) text += `${key.length}"${key}${canonical(member)},`;
  }
  return `${text}}`;
}

/** The same for the same body, in whatever order its keys are. */
export const digestOf = (command: AnyCommand): string => hash('sha256', canonical(command), 'base64').slice(0, 16);
