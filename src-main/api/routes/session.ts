import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { byOf, type Caller, WINDOW } from '../access/caller.ts';
import { admin, admit, anyone, signedIn } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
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
      await services.sessions.end(({ id }) => id === caller.session?.id);
    }),

  issueLink: admin
    .route({
      method: 'POST',
      path: '/sign-in-links',
      summary: 'A one-time sign-in link; without `person`, for the owner',
    })
    .input(z.strictObject({ person: idSchema.optional() }).prefault({}))
    .handler(async ({ input: { person }, context: { services, caller } }) => {
      if (person !== undefined) requireActive(services, person);
      await services.engine.audit({ by: byOf(caller), action: 'link.issue', subject: person });
      const link = services.sessions.issueLink(person);
      return { ...link, url: services.publicUrl === undefined ? null : services.publicUrl + link.path };
    }),

  list: admin
    .route({ method: 'GET', path: '/sessions', summary: "Browsers' sessions in force" })
    .handler(({ context }) => context.services.sessions.list()),

  revoke: admin
    .route({ method: 'DELETE', path: '/sessions/{id}', summary: 'End a session at once' })
    .input(z.strictObject({ id: idSchema }))
    .handler(async ({ input, context: { services, caller } }) => {
      const ended = await services.sessions.end(({ id }) => id === input.id, byOf(caller));
      if (ended === 0) throw notFound('session', '会话', input.id);
    }),
};
