import type { Viewpoint } from '../../engine/diagnosis/survey.ts';
import { type Caller, clearanceOf } from '../access/caller.ts';
import type { Services } from '../services.ts';

export function viewpointOf(services: Services, caller: Caller): Viewpoint {
  const { dir, catalog, clock } = services.engine;
  return {
    site: { dir, settings: catalog.settings },
    now: clock.now(),
    clearance: clearanceOf(services, caller.person),
  };
}
