import type { Mail, Participant } from '../decision.ts';
import type { Instance } from '../instance.ts';
import type { Step } from '../step.ts';
import { deadlinesOf, workItems } from '../tree/waits.ts';
import type { Rows } from './memory.ts';

/** What a workspace has stored about one instance. */
export interface CopiedDocument {
  instance: Instance;
  steps: Step[];
  participants: Participant[];
  mail: Mail[];
}

export const idOfCopy = (id: string): string => `copy-${id}`;

/** Every id is changed, so that nothing done to a copy can name its original. */
export function rowsOfCopies(documents: readonly CopiedDocument[]): Rows[] {
  const text = documents.reduce(
    (json, { instance: { id } }) => json.replaceAll(`"${id}`, `"${idOfCopy(id)}`),
    JSON.stringify(documents),
  );
  return (JSON.parse(text) as CopiedDocument[]).map(({ participants, ...rows }) => ({
    ...rows,
    participants: new Map(participants.map((one) => [one.person, one])),
    todo: new Map(workItems(rows.instance).map((item) => [item.id, item])),
    deadlines: new Map(deadlinesOf(rows.instance).map(({ visit, at }) => [visit, at])),
  }));
}
