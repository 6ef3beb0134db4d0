export const FAULTS = ['database', 'zones', 'gateway'] as const;
export type Fault = (typeof FAULTS)[number];

const MESSAGES: Record<Fault, string> = {
  database: 'The database is busy (fault switch)',
  zones: 'The file zone cannot be written (fault switch)',
  gateway: 'The gateway is down (fault switch)',
};

/** Makes real work fail where the real fault would. All are off when an engine starts. */
export class Faults {
  on: readonly Fault[] = [];

  check(fault: Fault): void {
    if (this.on.includes(fault)) throw new Error(MESSAGES[fault]);
  }
}
