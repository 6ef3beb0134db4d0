import { WordedError } from '../../core/words.ts';
export const FAULTS = ['database', 'zones', 'gateway'] as const;
export type Fault = (typeof FAULTS)[number];

const MESSAGES: Record<Fault, [en: string, zh: string]> = {
  database: ['The database is busy (fault switch)', '数据库繁忙（故障开关）'],
  zones: ['The file zone cannot be written (fault switch)', '文件区无法写入（故障开关）'],
  gateway: ['The gateway is down (fault switch)', '网关不可用（故障开关）'],
};

/** Makes real work fail where the real fault would. All are off when an engine starts. */
export class Faults {
  on: readonly Fault[] = [];

  check(fault: Fault): void {
    if (this.on.includes(fault)) throw new WordedError(...MESSAGES[fault]);
  }
}
