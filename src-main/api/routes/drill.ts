import { z } from 'zod';
import { FAULTS } from '../../engine/drill/faults.ts';
import { byOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure } from '../errors.ts';
import type { Services } from '../services.ts';

export const LONGEST_RUN = 300;

function requireSample({ engine }: Services): void {
  if (engine.catalog.settings.sample) return;
  throw failure(
    'conflict',
    'The load generator and the fault switches work only in the sample workspace.',
    '压力生成器和故障开关只能在示例工作区中使用。',
  );
}

const stateOf = ({ engine, generator }: Services) => ({
  faults: engine.faults.on,
  run: generator.run ? { ...generator.run } : null,
});

export const drill = {
  get: admin
    .route({ method: 'GET', path: '/drill', summary: 'The fault switches that are on, and the load being generated' })
    .handler(({ context }) => stateOf(context.services)),

  setFault: admin
    .route({ method: 'PUT', path: '/drill/faults/{fault}', summary: 'Switch a fault on or off, in the sample' })
    .input(z.strictObject({ fault: z.enum(FAULTS), on: z.boolean() }))
    .handler(async ({ input: { fault, on }, context: { services, caller } }) => {
      requireSample(services);
      const { engine } = services;
      await engine.audit({ by: byOf(caller), action: on ? 'fault.on' : 'fault.off', subject: fault });
      engine.faults.on = FAULTS.filter((one) => (one === fault ? on : engine.faults.on.includes(one)));
      return stateOf(services);
    }),

  setLoad: admin
    .route({ method: 'PUT', path: '/drill/load', summary: 'Start or stop the load generator, in the sample' })
    .input(
      z.strictObject({
        load: z
          .strictObject({
            seconds: z.int().min(1).max(LONGEST_RUN).default(60),
            rate: z.int().min(1).max(10_000).optional().describe('Documents a second; full speed without it'),
          })
          .nullable(),
      }),
    )
    .handler(async ({ input: { load }, context: { services, caller } }) => {
      requireSample(services);
      await (load ? services.generator.start(load, byOf(caller)) : services.generator.stop());
      return stateOf(services);
    }),
};
