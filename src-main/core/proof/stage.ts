import type { World } from '../decision.ts';
import type { Directory } from '../directory/directory.ts';
import type { Facts } from '../feel/evaluate.ts';
import type { Fields } from '../fields/schema.ts';
import type { Instance } from '../instance.ts';
import { nationalCalendar } from '../time/calendar.ts';
import { factsOf, pick } from '../turn/scope.ts';
import type { Cluster } from './clusters.ts';
import { remember } from './memo.ts';
import { People } from './people.ts';
import { Roster } from './roster.ts';
import type { Survey } from './survey.ts';
import { chooseValues, type ValueQuestion } from './values.ts';

const calendar = nationalCalendar();

/** The flows and the people that one search runs over, at one level of secrecy. */
export class Stage {
  readonly secrecy: number;
  readonly roster: Roster;
  readonly people: People;
  readonly world: World;
  /** Somewhere there were more values than could be tried. */
  cutOff = false;
  readonly #surveys: ReadonlyMap<string, Survey>;

  constructor(
    surveys: ReadonlyMap<string, Survey>,
    setting: { directory: Directory; now: number; timeZone: string },
    secrecy: number,
  ) {
    const flow = (key: string) => surveys.get(key)?.flow;
    this.#surveys = surveys;
    this.secrecy = secrecy;
    this.roster = new Roster(setting.directory, secrecy);
    this.people = new People(this.roster, flow);
    this.world = {
      ...setting,
      calendar,
      admin: false,
      flow,
      series: () => undefined,
      lastNumber: () => 0,
      businessKeyHolder: () => undefined,
      contentSize: () => undefined,
      newInstanceId: () => 'i1',
    };
  }

  survey(key: string): Survey {
    const survey = this.#surveys.get(key);
    if (!survey) throw new Error(`The search was not given the flow "${key}"`);
    return survey;
  }

  anyFlowReads(fact: string): boolean {
    return [...this.#surveys.values()].some(({ facts }) => facts.has(fact));
  }

  /** The values worth trying for some fields of a cluster, with its others as the instance has them. */
  valuesFor(instance: Instance, cluster: Cluster, free: readonly string[], filled: readonly string[]): Fields[] {
    const { flow, values } = this.survey(instance.flow);
    const facts = factsOf({ instance, world: this.world }, { sender: instance.starter });
    const fixed = pick(
      instance.fields,
      cluster.keys.filter((key) => !free.includes(key) && !flow.definitions.get(key)?.formula),
    );
    const atoms = [...cluster.conditions, ...cluster.checks];
    const read = atoms.flatMap(({ whole }) => [...whole.reads]).filter((name) => name.startsWith('wf.'));
    const key = JSON.stringify([
      cluster.naming.length > 0 && this.secrecy,
      free,
      filled,
      fixed,
      read.map((name) => facts[name.slice('wf.'.length) as keyof Facts]),
    ]);
    const { choices, complete } = remember(values, key, () => {
      const texts = atoms.flatMap(({ whole }) => [...whole.strings]);
      const idsFor: ValueQuestion['idsFor'] = (field, type) =>
        this.people.idsFor(flow, field, type, instance.starter, texts);
      return chooseValues({ flow, cluster, fields: fixed, free, filled, facts, idsFor });
    });
    this.cutOff ||= !complete && cluster.steers;
    return choices;
  }
}
