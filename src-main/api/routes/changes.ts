import type { ChangeEvent, Topic as EngineTopic } from '../../engine/changes.ts';
import type { Caller } from '../access/caller.ts';
import { anyone } from '../access/rules.ts';
import type { Services } from '../services.ts';
import { whenWoken } from '../streams.ts';

type Topic = 'documents' | 'flows' | 'directory' | 'settings' | 'queues' | 'zones';

const TOPICS: Record<EngineTopic, Topic> = {
  flows: 'flows',
  retired: 'flows',
  drafts: 'flows',
  directory: 'directory',
  calendar: 'settings',
  series: 'settings',
  settings: 'settings',
  tokens: 'settings',
  entries: 'settings',
  queues: 'queues',
  zones: 'zones',
};

/** A person is not woken by other people's documents, or a whole office would ask again after every command. */
function topicsFor({ engine }: Services, { admin, person }: Caller, event: ChangeEvent): Topic[] {
  const topics = event.topics
    .map((topic) => TOPICS[topic])
    .filter((topic) => admin || (topic !== 'queues' && topic !== 'zones'));
  if (admin || person === undefined) {
    return event.instances.length + event.people.length > 0 ? [...topics, 'documents'] : topics;
  }
  const own = [person, ...engine.catalog.directory.principalsOf(person, engine.clock.now())];
  return own.some((one) => event.people.includes(one)) ? [...topics, 'documents'] : topics;
}

export const changes = {
  watch: anyone
    .route({ method: 'GET', path: '/changes', summary: 'Server-sent events that name what to fetch again' })
    .handler(async function* ({ context, signal }) {
      const { services, identify } = context;
      const gathered = new Set<Topic>();
      const rounds = whenWoken(context, 'anyone', signal, (wake) => {
        const listener = (event: ChangeEvent) => {
          const caller = identify();
          for (const topic of caller ? topicsFor(services, caller, event) : []) gathered.add(topic);
          if (!caller || gathered.size > 0) wake();
        };
        services.engine.events.on('change', listener);
        return () => services.engine.events.off('change', listener);
      });
      for await (const _ of rounds) {
        const topics = [...gathered];
        gathered.clear();
        yield { topics };
      }
    }),
};
