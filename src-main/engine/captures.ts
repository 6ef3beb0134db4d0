import type { GenerateEffect } from '../core/decision.ts';
import type { FileEffect } from '../zones/plan.ts';
import type { Context } from './context.ts';
import type { OutboxEffect, Sequel } from './effects.ts';

export type CapturedEffect = Exclude<OutboxEffect, FileEffect | GenerateEffect>;

/** In a test workspace, what would have left it is kept instead. A captured call waits for an admin's answer. */
export function capture({ clock, sequence }: Context, effect: CapturedEffect): Sequel {
  return async ({ db }) => {
    const row = { id: sequence.next(), at: clock.now(), kind: effect.kind, instance: effect.instance ?? '' };
    await db
      .insertInto('T_Capture')
      .values({ ...row, body: JSON.stringify(effect) })
      .execute();
    return [];
  };
}
