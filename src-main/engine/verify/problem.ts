import type { Instance } from '../../core/instance.ts';
import type { Step } from '../../core/step.ts';
import type { Words } from '../../core/words.ts';
import type { ZoneName } from '../../store/settings.ts';

export interface Problem {
  /** Its number in docs/architecture.md; 0 for damage to the database itself. */
  invariant: 0 | 1 | 2 | 3 | 4 | 5 | 6;
  instance?: string;
  /** The English of `words`. */
  message: string;
  words: Words;
  file?: FileFault;
}

export interface FileFault {
  fault: 'missing' | 'altered' | 'orphaned';
  zone: ZoneName | 'store';
  /** The real name. */
  name: string;
  path: string;
  /** The hash that it should have; for an orphan, the one that it has. */
  content: string;
}

export const problem = (
  invariant: Problem['invariant'],
  words: Words,
  about?: Pick<Problem, 'instance' | 'file'>,
): Problem => ({ invariant, ...about, message: words.en, words });

export type Finding = [invariant: Problem['invariant'], words: Words];

export const ZONE_IN_CHINESE: Record<ZoneName, string> = {
  working: '临时区',
  backup: '备份区',
  archive: '归档区',
  mail: '公务邮件区',
  templates: '模板区',
};

/** An instance with its whole log. */
export interface History {
  instance: Instance;
  steps: Step[];
}

/** Says how two lists of things differ. */
export function differences(expected: readonly Words[], found: readonly Words[], table: Words): Words[] {
  const byEnglish = (things: readonly Words[]) => new Map(things.map((one) => [one.en, one]));
  const [wanted, present] = [byEnglish(expected), byEnglish(found)];
  const only = (these: typeof wanted, those: typeof wanted) => [...these.values()].filter(({ en }) => !those.has(en));
  return [
    ...only(wanted, present).map(({ en, zh }) => ({ en: `${table.en} lacks ${en}`, zh: `${table.zh}缺少：${zh}` })),
    ...only(present, wanted).map(({ en, zh }) => ({
      en: `${table.en} should not have ${en}`,
      zh: `${table.zh}不应有：${zh}`,
    })),
  ];
}
