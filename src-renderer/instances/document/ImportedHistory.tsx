import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import type { Imported } from '../../../src-main/core/imported.ts';
import { useNames } from '../../shared/directory.ts';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';

const LONGEST_VALUE = 200;

/** What happened to a document in the system that it came from, newest first. */
export function ImportedHistory({ imported, flow }: { imported: Imported; flow: Flow }) {
  const t = useT();
  const names = useNames();
  const time = useTime();
  const { system, id, steps, properties } = imported;
  const lines = steps.toReversed().map(({ step, status, disposal, label, caller, owner, finishedAt, startedAt }) => {
    const taken = disposal === undefined ? undefined : flow.disposal(disposal);
    const [person, at] = [caller ?? owner, finishedAt ?? startedAt];
    const where = status === undefined ? step : flow.nameOf(status);
    const how = taken ? nameOf(taken) : label !== undefined && !where.endsWith(label) && label;
    return [at !== undefined && time.dateTime(at), where, person && names.person(person), how]
      .filter(Boolean)
      .join(' · ');
  });
  return (
    <div className="timeline-details lz-prose">
      <strong>{t('log.imported', { system, id })}</strong>
      <div>{lines.join('\n')}</div>
      {properties.length > 0 && (
        <details>
          <summary>{t('log.properties')}</summary>
          {properties.map(({ name, value }) => `${name}: ${String(value ?? '').slice(0, LONGEST_VALUE)}`).join('\n')}
        </details>
      )}
    </div>
  );
}
