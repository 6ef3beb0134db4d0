import { TZDate } from '@date-fns/tz';
import { lightFormat } from 'date-fns/lightFormat';
import type { FilesEffect, MailFilesEffect } from '../core/decision.ts';
import type { Attachment } from '../core/instance.ts';
import type { ZoneName } from '../store/settings.ts';
import type { FileTable } from '../store/tables.ts';
import { firstName, guidName, safeName, twinKey } from './names.ts';

export type FileEffect = FilesEffect | MailFilesEffect;

/** What an effect changes in the zones. It depends only on its arguments, so repeating it changes nothing more. */
export interface Plan {
  add: FileTable[];
  remove: FileTable[];
}

/** The zones whose rows `planOf` needs. */
export function zonesRead(effect: FileEffect): ZoneName[] {
  if (effect.kind === 'mailFiles') return ['mail'];
  if (effect.purge) return ['working', 'backup'];
  return effect.archive ? ['working', 'backup', 'archive'] : ['working'];
}

function named(attachments: readonly Attachment[]): [string, Attachment][] {
  const taken = new Set<string>();
  return attachments.map((attachment) => {
    const path = firstName(attachment.name, (candidate) => !taken.has(twinKey(candidate)));
    taken.add(twinKey(path));
    return [path, attachment];
  });
}

const identity = ({ zone, path, content, name, department, fileClass }: FileTable) =>
  [zone, path, content, department, fileClass, name].join('/');

function difference(placed: readonly FileTable[], wanted: readonly FileTable[]): Plan {
  const [have, want] = [new Set(placed.map(identity)), new Set(wanted.map(identity))];
  return {
    add: wanted.filter((file) => !have.has(identity(file))),
    remove: placed.filter((file) => !want.has(identity(file))),
  };
}

export function planOf(effect: FileEffect, placed: readonly FileTable[], timeZone: string, at: number): Plan {
  const { instance, attachments, place } = effect;
  const row = (zone: ZoneName, path: string, { name, content, size }: Attachment): FileTable => {
    return { instance, zone, path, name, content, size, department: null, fileClass: null, at };
  };

  if (effect.kind === 'mailFiles') {
    // A changed file is mailed under another name, so that earlier readers keep what they got.
    const contents = new Map(placed.map(({ path, content }) => [twinKey(path), content]));
    const add = attachments.flatMap((attachment) => {
      const held = (name: string) => contents.get(twinKey(`${effect.folder}/${name}`));
      const name = firstName(attachment.name, (one) => (held(one) ?? attachment.content) === attachment.content);
      if (held(name)) return [];
      contents.set(twinKey(`${effect.folder}/${name}`), attachment.content);
      return [row('mail', `${effect.folder}/${name}`, attachment)];
    });
    return { add, remove: [] };
  }

  if (effect.archive) {
    const filing = { department: effect.filing?.department ?? place[1], fileClass: effect.filing?.class ?? null };
    const pathOf = ({ id, name }: Attachment) => guidName(`${instance}/${id}`, name);
    const archived = attachments.map((one) => ({ ...row('archive', pathOf(one), one), ...filing }));
    return difference(placed, archived);
  }

  const files = named(attachments);
  const plan = difference(
    placed,
    files.map(([path, attachment]) => row('working', path, attachment)),
  );
  if (effect.snapshot) {
    const { number, person, at: taken } = effect.snapshot;
    const folder = safeName(`T${number}=${person}${lightFormat(new TZDate(taken, timeZone), 'yyyyMMddHHmmssSSS')}`);
    plan.add.push(...files.map(([path, attachment]) => row('backup', `${folder}/${path}`, attachment)));
  }
  return plan;
}
