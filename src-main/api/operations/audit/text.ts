import { ACTION_NAMES } from '../../../core/action-names.ts';
import type { Directory } from '../../../core/directory/directory.ts';
import type { Flow } from '../../../core/flow/flow.ts';
import { own } from '../../../core/names.ts';
import type { Language } from '../../../core/words.ts';
import { AUDIT_ACTIONS, type AuditAction } from '../../../engine/audit-actions.ts';
import { type Fact, factsOf } from './facts.ts';
import type { AuditEntry } from './list.ts';
import { CREDENTIALS, SUBJECTS, say, sayList } from './words.ts';

/** An entry as people read it. */
export interface AuditText {
  who?: string;
  /** How they came in. */
  means?: string;
  action: string;
  subject?: string;
  facts: Fact[];
}

export interface Reader {
  language: Language;
  timeZone: string;
  directory: Directory;
  flows: ReadonlyMap<string, readonly Flow[]>;
}

const personOf = (id: string, { directory, language }: Reader) =>
  directory.person(id)?.name ?? say(CREDENTIALS, id, language);

const flowOf = (key: string, { flows }: Reader) => flows.get(key)?.at(-1)?.file.name ?? key;

/** A credential is `KIND`, `session:ID`, `edited:PERSON` or `token:NAME:ID`. */
function meansOf(credential: string, reader: Reader): string {
  const [kind = '', ...rest] = credential.split(':');
  const means = own(CREDENTIALS, kind)?.[reader.language] ?? credential;
  if (kind === 'token') return `${means} ${rest.slice(0, -1).join(':')}`;
  return kind === 'edited' ? `${means} ${personOf(rest.join(':'), reader)}` : means;
}

/** A token that repairs a document is its actor too, as `system:NAME`. */
const isTokenItself = (actor: string, { directory }: Reader) => actor.startsWith('system:') && !directory.person(actor);

function subjectOf(action: AuditAction, subject: string, reader: Reader): string {
  const { language, directory } = reader;
  const parts = subject.split(', ');
  switch (action) {
    case 'publish':
    case 'deploy':
    case 'pack':
    case 'draft.remove':
    case 'scenarios.save':
    case 'instances.export':
      return sayList(
        parts.map((key) => flowOf(key, reader)),
        language,
      );
    case 'retired':
      return `${say(SUBJECTS, subject.slice(0, 1), language)} ${flowOf(subject.slice(1), reader)}`;
    case 'calendar':
      return parts.length > 2 ? `${parts[0]} … ${parts.at(-1)}` : sayList(parts, language);
    case 'directory':
      return (directory.person(subject) ?? directory.unit(subject))?.name ?? say(SUBJECTS, subject, language);
    case 'link.issue':
    case 'password.link':
    case 'password.set':
    case 'password.change':
    case 'session.remove':
      return personOf(subject, reader);
    case 'notices.test': {
      const [channel = '', ...to] = subject.split(' ');
      return `${say(SUBJECTS, channel, language)} → ${channel === 'webhook' ? to.join(' ') : personOf(to.join(' '), reader)}`;
    }
    case 'notices.save':
    case 'notices.remove':
    case 'gateway.save':
    case 'gateway.remove':
    case 'fault.on':
    case 'fault.off':
      return say(SUBJECTS, subject, language);
    default:
      return subject;
  }
}

export function textOf(entry: AuditEntry, reader: Reader): AuditText {
  const { actor, credential, subject, document, detail } = entry;
  const { language } = reader;
  const action = entry.action as AuditAction;
  const command = own<string>(ACTION_NAMES[language], action.replace(/^command\./, ''));
  return {
    who: actor && !isTokenItself(actor, reader) ? personOf(actor, reader) : undefined,
    means: credential ? meansOf(credential, reader) : actor ? undefined : CREDENTIALS.system[language],
    action: command ?? say(AUDIT_ACTIONS, action, language),
    subject: document ? (document.title ?? undefined) : subject && subjectOf(action, subject, reader),
    facts: detail === undefined ? [] : factsOf(action, detail, reader),
  };
}
