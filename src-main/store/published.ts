import { Directory } from '../core/directory/directory.ts';
import { Flow } from '../core/flow/flow.ts';
import type { Series } from '../core/numbers.ts';
import type { Calendar } from '../core/time/calendar.ts';
import type { Db, RecordTable } from './tables.ts';

export interface Published {
  directory: Directory;
  calendar: Calendar;
  series: Series[];
  /** The keys of the flows that can no longer be started. */
  retired: string[];
  /** Every version of each flow, from 1. */
  flows: Map<string, Flow[]>;
}

export async function readPublished(db: Db): Promise<Published> {
  const record = (key: RecordTable['key']) =>
    db.selectFrom('T_Record').selectAll().where('key', '=', key).executeTakeFirstOrThrow();
  const [directory, calendar, series] = [await record('directory'), await record('calendar'), await record('series')];
  const rows = await db.selectFrom('T_Flow').select(['version', 'body']).orderBy('key').orderBy('version').execute();
  return {
    directory: new Directory(JSON.parse(directory.body)),
    calendar: JSON.parse(calendar.body),
    series: JSON.parse(series.body),
    retired: JSON.parse((await record('retired')).body),
    flows: Map.groupBy(
      rows.map(({ body, version }) => new Flow(JSON.parse(body), version)),
      ({ key }) => key,
    ),
  };
}
