import { z } from 'zod';
import { keySchema } from '../../core/names.ts';
import { endpointSchema, gatewaySchema } from '../../engine/extensions/schema.ts';
import { byOf } from '../access/caller.ts';
import { admin, designer } from '../access/rules.ts';

/** There is no route that installs or trusts a module: that is done on the host. */
export const extensions = {
  list: designer
    .route({
      method: 'GET',
      path: '/extensions',
      summary: 'Endpoints, modules and the text gateway, less their secrets',
    })
    .handler(async ({ context: { services, caller } }) => {
      const all = await services.extensions.list();
      if (caller.admin) return all;
      // An address may hold a key, and a designer needs only the names.
      return { ...all, endpoints: all.endpoints.map((endpoint) => ({ ...endpoint, url: '' })), gateway: null };
    }),

  saveEndpoint: admin
    .route({ method: 'PUT', path: '/extensions/endpoints/{name}', summary: 'Register an HTTP endpoint' })
    .input(endpointSchema)
    .handler(({ input, context }) => context.services.extensions.saveEndpoint(input, byOf(context.caller))),

  removeEndpoint: admin
    .route({ method: 'DELETE', path: '/extensions/endpoints/{name}', summary: 'Remove an endpoint' })
    .input(z.strictObject({ name: keySchema }))
    .handler(({ input, context }) => context.services.extensions.removeEndpoint(input.name, byOf(context.caller))),

  setGateway: admin
    .route({ method: 'PUT', path: '/extensions/gateway', summary: 'Set or remove the text-message gateway' })
    .input(z.strictObject({ gateway: gatewaySchema.nullable() }))
    .handler(({ input, context }) => context.services.extensions.setGateway(input.gateway, byOf(context.caller))),
};
