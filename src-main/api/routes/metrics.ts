import { monitoring } from '../access/rules.ts';

export const metrics = {
  /** Any token will do, so that a scraper need not hold an admin's. */
  get: monitoring
    .route({ method: 'GET', path: '/metrics', summary: "The queues' figures, in Prometheus's text format" })
    .handler(({ context }) => context.services.monitor.metrics()),
};
