import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { changePassword, issuePasswordLink } from '../access/accounts.ts';
import { byOf, type Caller, WINDOW } from '../access/caller.ts';
import { passwordSchema } from '../access/passwords.ts';
import { admin, admit, anyone, signedIn } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { byId } from '../inputs.ts';
import type { Services } from '../services.ts';
import { workspaceOf } from './workspace.ts';

const mustChoose = ({ session, person }: Caller): boolean => session?.owner === true && person === undefined;

function describe(services: Services, caller: Caller) {
  const { person = null, admin, designer, actsAsAdmin, session } = caller;
  const choice = { canSwitch: session?.canSwitch ?? false, mustChoose: mustChoose(caller) };
  return { person, admin, designer, actsAsAdmin, ...choice, workspace: workspaceOf(services) };
}

function requireActive({ engine }: Services, person: string): void {
  if (!engine.catalog.directory.person(person)?.active) throw notFound('active person', '在职人员', person);
}

/** While nothing serves browsers no link is issued, since nobody could be given it and it would replace an earlier one. */
async function ifServed({ publicUrl }: Services, issue: () => Promise<{ path: string; expiresAt: number }>) {
  if (publicUrl === undefined) return { url: null };
  const link = await issue();
  return { ...link, url: publicUrl + link.path };
}

export const session = {
  get: anyone
    .route({ method: 'GET', path: '/session', summary: 'Who the caller is, and their rights' })
    .handler(({ context }) => describe(context.services, context.caller)),

  choosePerson: signedIn
    .route({
      method: 'POST',
      path: '/session/person',
      summary: "The sample's person switcher, or an owner's one choice",
    })
    .input(z.strictObject({ person: idSchema }))
    .handler(async ({ input: { person }, context: { services, caller, identify } }) => {
      const { engine, sessions } = services;
      const { sample } = engine.catalog.settings;
      const requireChoice = () => {
        const now = admit(identify, 'signedIn');
        if (sample ? now.session?.canSwitch : mustChoose(now)) return requireActive(services, person);
        throw failure(
          'forbidden',
          'You act only as yourself. People can be switched only in the sample workspace, on its own computer.',
          '只能以本人身份操作。仅在本机的示例工作区中可以切换人员。',
        );
      };
      if (sample && caller.session && caller.session.id !== WINDOW) {
        requireChoice();
        await sessions.switchPerson(caller.session.id, person);
      } else {
        await engine.catalog.changeSettings((settings) => {
          requireChoice();
          return { ...settings, owner: person };
        }, byOf(caller));
      }
      return describe(services, admit(identify, 'signedIn'));
    }),

  signOut: signedIn
    .route({ method: 'DELETE', path: '/session', summary: 'End this session' })
    .handler(async ({ context: { services, caller } }) => {
      if (caller.session) await services.sessions.end(caller.session.id);
    }),

  changePassword: signedIn
    .route({ method: 'PUT', path: '/session/password', summary: "Change one's password, and end one's other sessions" })
    .input(z.strictObject({ current: passwordSchema, password: passwordSchema }))
    .handler(({ input, context: { services, caller } }) => {
      const { person, session, credential } = caller;
      if (person === undefined || !session)
        throw failure('forbidden', 'Choose who you are first.', '请先选择你的身份。');
      return changePassword(services, { person, session: session.id, credential }, input);
    }),

  issuePasswordLink: admin
    .route({
      method: 'POST',
      path: '/password-links',
      summary: 'A one-time link by which a person sets their password',
    })
    .input(z.strictObject({ person: idSchema }))
    .handler(({ input: { person }, context: { services, caller } }) => {
      requireActive(services, person);
      return ifServed(services, () => issuePasswordLink(services, person, byOf(caller)));
    }),

  issueLink: admin
    .route({
      method: 'POST',
      path: '/sign-in-links',
      summary: 'A one-time sign-in link; without `person`, for the owner',
    })
    .input(z.strictObject({ person: idSchema.optional() }).prefault({}))
    .handler(({ input: { person }, context: { services, caller } }) => {
      if (person !== undefined) requireActive(services, person);
      return ifServed(services, () => services.sessions.issueLink(person, byOf(caller)));
    }),

  list: admin
    .route({ method: 'GET', path: '/sessions', summary: "Browsers' sessions in force" })
    .handler(({ context }) => context.services.sessions.list()),

  revoke: admin
    .route({ method: 'DELETE', path: '/sessions/{id}', summary: 'End a session at once' })
    .input(byId)
    .handler(async ({ input, context: { services, caller } }) => {
      if (!(await services.sessions.end(input.id, byOf(caller)))) throw notFound('session', '会话', input.id);
    }),
};
