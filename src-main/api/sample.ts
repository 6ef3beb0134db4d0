import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { TZDate } from '@date-fns/tz';
import { z } from 'zod';
import { type Command, commandSchema } from '../core/command.ts';
import { readYaml } from '../core/input/yaml.ts';
import { seriesSchema } from '../core/numbers.ts';
import { DEFAULT_TIME_ZONE, dateIn, dayOf, endOfDate, nationalCalendar } from '../core/time/calendar.ts';
import { ManualClock } from '../engine/clock.ts';
import { Engine } from '../engine/engine.ts';
import { readPeople } from '../interchange/people/index.ts';
import { resourcePath } from '../store/paths.ts';
import { addStandardTemplates } from '../zones/templates.ts';

const OWNER = 'wangfang';
const ADMIN = 'admin';
const BY = { actor: ADMIN };

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const stepSchema = commandSchema
  .omit({ id: true })
  .extend({ files: z.array(z.string()).optional(), kind: z.string().optional() });
const storiesSchema = z.array(z.strictObject({ ago: z.int().positive(), steps: z.array(stepSchema) }));
type Story = z.infer<typeof storiesSchema>[number];

const sampleText = (...path: string[]) => readFile(resourcePath('sample', ...path), 'utf8');
const dateAt = (instant: number) => dateIn(DEFAULT_TIME_ZONE, instant);

/** Fills a new workspace, which no engine has open, with the sample company and its last few weeks of work. */
export async function fillSample(dir: string, now = Date.now()): Promise<void> {
  const timeline = timelineOf(await readStories(now), now);
  const clock = new ManualClock(timeline[0]?.at ?? now);
  const engine = await Engine.open(dir, { clock });
  try {
    // The sample has no gateway, so its texts go nowhere, and its flows make no calls.
    engine.handle({ call: async () => undefined, textMessage: async () => {} });
    await addStandardTemplates(engine.site);
    await setUpOffice(engine, now);
    const started = new Map<Story, string>();
    for (const [index, { story, step, at }] of timeline.entries()) {
      await clock.advanceTo(at, engine.idle);
      const instance = await act(engine, `sample-${index}`, step, started.get(story));
      if (!started.has(story)) started.set(story, instance);
    }
    await clock.advanceTo(now, engine.idle);
  } finally {
    await engine.close();
  }
}

async function setUpOffice({ catalog, clock }: Engine, now: number): Promise<void> {
  const staff = await readPeople(await readFile(resourcePath('sample', 'people.csv')), 'people.csv');
  const endOfDay = (days: number) => endOfDate(DEFAULT_TIME_ZONE, dateAt(now + days * DAY)) + 1;
  const proxy = { id: 'annual-leave', person: 'xumin', proxy: OWNER, from: endOfDay(-2), to: endOfDay(5) };
  await catalog.changeDirectory(() => ({ ...staff, proxies: [proxy] }), BY);
  await catalog.changeSettings((settings) => ({ ...settings, owner: OWNER, admins: [ADMIN] }), BY);

  const year = Number(dateAt(clock.now()).slice(0, 4));
  const { value: series } = readYaml(await sampleText('series.yaml'), 'series.yaml', z.array(seriesSchema));
  await catalog.changeSeries(
    () => series.map((one) => ({ ...one, starts: one.starts?.map((start) => ({ ...start, year })) })),
    BY,
  );

  const names = await readdir(resourcePath('sample', 'flows'));
  await catalog.publish(
    await Promise.all(names.map(async (name) => ({ name, text: await sampleText('flows', name) }))),
    BY,
  );
}

async function readStories(now: number): Promise<Story[]> {
  const text = (await sampleText('documents.yaml'))
    .replaceAll('{year}', dateAt(now).slice(0, 4))
    .replace(/\{([+-]\d+)\}/g, (_, days) => dateAt(now + Number(days) * DAY));
  return readYaml(text, 'documents.yaml', storiesSchema).value;
}

/** Every step of every story, oldest first, each at an uneven minute of an office hour. */
function timelineOf(stories: Story[], now: number) {
  const hours = officeHoursBefore(now, Math.max(...stories.map(({ ago }) => ago)) + 1);
  return stories
    .flatMap((story, row) => {
      const pace = Math.min(3, Math.floor(story.ago / story.steps.length));
      return story.steps.map((step, column) => {
        const hour = hours[story.ago - column * pace] ?? now;
        return { story, step, at: hour + ((row * 17 + column * 23) % 55) * MINUTE };
      });
    })
    .sort((one, other) => one.at - other.at);
}

/** Latest first. */
function officeHoursBefore(now: number, count: number): number[] {
  const calendar = nationalCalendar();
  const hours: number[] = [];
  for (let at = now - (now % HOUR); hours.length < count; at -= HOUR) {
    const hour = new TZDate(at, DEFAULT_TIME_ZONE).getHours();
    if (hour >= 9 && hour < 18 && hour !== 12 && dayOf(calendar, dateAt(at)).working) hours.push(at);
  }
  return hours;
}

async function act(engine: Engine, id: string, { files, kind, ...step }: Story['steps'][number], root?: string) {
  const command: Command = { ...step, id, instance: root && (await instanceMeant(engine, root, step)) };
  for (const name of files ?? []) {
    const { content } = await engine.contents.put(createReadStream(resourcePath('sample', 'attachments', name)));
    command.attachments = [...(command.attachments ?? []), { name, content, kind }];
  }
  const answer = await engine.submit(command, { id: `person:${step.actor}`, admin: step.actor === ADMIN });
  if (answer.result !== 'applied') throw new Error(`Sample step ${JSON.stringify(step)}: ${JSON.stringify(answer)}`);
  return answer.instance;
}

/** As in a scenario, a step goes to the member of the story's family in which its actor holds a work item. */
async function instanceMeant({ db }: Engine, root: string, { actor, action }: Omit<Command, 'id'>): Promise<string> {
  if (action === 'read') return root;
  const held = await db
    .selectFrom('T_WorkItem as item')
    .innerJoin('T_Instance as member', 'member.id', 'item.instance')
    .select('member.id')
    .where('item.person', '=', actor)
    .where('member.family', '=', root)
    .executeTakeFirst();
  return held?.id ?? root;
}
