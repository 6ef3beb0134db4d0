import type { By } from '../../engine/audit.ts';
import type { Services } from '../services.ts';
import type { Role } from './roles.ts';
import type { Session } from './sessions.ts';

/** Who is calling, with their rights as they stand now. */
export interface Caller {
  /** What the log records beside the actor. */
  credential: string;
  /** The system or person that command ids belong to. */
  scope: string;
  person?: string;
  /** May act as anyone, and read anyone's lists and documents. */
  anyActor: boolean;
  /** May use the admin's and the designer's routes. */
  admin: boolean;
  designer: boolean;
  /** Their commands and their view of documents carry an admin's rights. */
  actsAsAdmin: boolean;
  session?: { id: string; owner: boolean; canSwitch: boolean };
}

/** What a route is given once its caller has been admitted. */
export interface Call {
  services: Services;
  caller: Caller;
}

/** Asked again for every call and every event, so that a revocation reaches connections that are already open. */
export type Identify = () => Caller | undefined;

export const WINDOW = 'window';
const TOP_SECRET = 4;

export const byOf = ({ person, credential }: Caller): By => ({ actor: person, credential });

/** Someone who is nobody in the directory holds the workspace's own keys, as in `viewDocument`. */
export const clearanceOf = ({ engine }: Services, person: string | undefined): number =>
  person === undefined ? TOP_SECRET : (engine.catalog.directory.person(person)?.clearance ?? 0);

export function systemCaller(role: Role, scope: string, credential: string): Caller {
  const admin = role === 'admin';
  return { credential, scope, anyActor: role !== 'designer', admin, designer: role !== 'service', actsAsAdmin: admin };
}

export const COMMAND_LINE = systemCaller('admin', 'command-line', 'command-line');

export function tokenCaller({ engine }: Services, secret: string): Identify {
  return () => {
    const token = engine.tokens.find(secret);
    return token && systemCaller(token.role, `system:${token.name}`, `token:${token.name}:${token.id}`);
  };
}

type SignedIn = Pick<Session, 'id' | 'person' | 'owner'>;

function personCaller({ engine }: Services, { id, owner, ...session }: SignedIn, local: boolean): Caller | undefined {
  const { settings, directory } = engine.catalog;
  const named = session.person ?? settings.owner;
  const person = named !== undefined && directory.person(named)?.active ? named : undefined;
  if (person === undefined && !owner) return undefined;
  const listed = person !== undefined && settings.admins.includes(person);
  return {
    credential: id === WINDOW ? WINDOW : `session:${id}`,
    scope: `person:${person ?? ''}`,
    person,
    anyActor: false,
    admin: owner || listed,
    designer: owner || listed || (person !== undefined && settings.designers.includes(person)),
    actsAsAdmin: listed || (owner && !settings.sample),
    session: { id, owner, canSwitch: owner && settings.sample && local },
  };
}

export const windowCaller =
  (services: Services): Identify =>
  () =>
    personCaller(services, { id: WINDOW, owner: true, person: null }, true);

/** `local`: the server can be reached from this machine only. */
export function sessionCaller(services: Services, secret: string | undefined, local: boolean): Identify {
  return () => {
    const session = services.sessions.find(secret ?? '');
    return session && personCaller(services, session, local);
  };
}
