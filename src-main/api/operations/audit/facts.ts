import { own } from '../../../core/names.ts';
import { formatSize } from '../../../core/sizes.ts';
import { timeIn } from '../../../core/time/calendar.ts';
import type { AuditAction } from '../../../engine/audit-actions.ts';
import type { Account } from '../../../interchange/osworkflow/ledger.ts';
import type { Deployment } from '../../publishing/deploy.ts';
import type { Reader } from './text.ts';
import { LABELS, ROLES, SETTINGS, say, sayList } from './words.ts';

export interface Fact {
  label: string;
  value: string;
}

type Values = Partial<Record<keyof typeof LABELS, string | number>>;

const instant = (at: number, { timeZone }: Reader) => timeIn(timeZone, at).slice(0, -3);
const entries = (ids: number[]) => ({ entries: ids.length });
const copied = ({ contents, bytes, damaged }: Record<'contents' | 'bytes' | 'damaged', number>) => ({
  files: contents,
  size: formatSize(bytes),
  damaged: damaged || undefined,
});
const range = ({ from, to }: { from: number; to: number }, reader: Reader) => ({
  from: from > 0 ? instant(from, reader) : undefined,
  to: Number.isNaN(new Date(to).getTime()) ? undefined : instant(to, reader),
});

/** Any other action's details are shown as they are stored, under the labels of their keys. */
const READINGS: { [Action in AuditAction]?: (detail: never, reader: Reader) => Values } = {
  settings: ({ changed }: { changed: string[] }, { language }) => ({
    changed: sayList(
      changed.map((key) => say(SETTINGS, key, language)),
      language,
    ),
  }),
  deploy: ({ signedOffBy, from, sha256, flows }: Deployment, { language }) => ({
    signedOffBy,
    source: from,
    versions: sayList(
      flows.map(({ name, version }) => `${name} v${version}`),
      language,
    ),
    sha256,
  }),
  'token.create': ({ role }: { role: string }, { language }) => ({ role: say(ROLES, role, language) }),
  'token.revoke': () => ({}),
  'queue.retry': entries,
  'queue.discard': entries,
  'queue.edit': entries,
  'workspace.backup': copied,
  'workspace.restore': (detail: Parameters<typeof copied>[0] & { takenAt: string }, reader) => ({
    takenAt: instant(Date.parse(detail.takenAt), reader),
    ...copied(detail),
  }),
  'files.purge': ({ instances, contents, freed }: Record<'instances' | 'contents' | 'freed', number>) => ({
    instances,
    files: contents,
    freed: formatSize(freed),
  }),
  'osworkflow.import': (tables: Account[]) => ({
    instances: tables.find(({ table }) => table === 'OS_WFENTRY')?.imported,
    rows: tables.reduce((sum, { imported }) => sum + imported, 0),
    skipped: tables.reduce((sum, { skipped }) => sum + skipped, 0),
  }),
  'reconcile.apply': range,
  'reconcile.resubmit': range,
  'reconcile.export': range,
};

export function factsOf(action: AuditAction, detail: unknown, reader: Reader): Fact[] {
  const values = own(READINGS, action)?.(detail as never, reader) ?? (detail as Values);
  return Object.entries(values)
    .filter(([key, value]) => key !== 'step' && value !== undefined && value !== '')
    .map(([key, value]) => ({ label: say(LABELS, key, reader.language), value: `${value}` }));
}
