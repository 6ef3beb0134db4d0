export const ROLES = ['admin', 'designer', 'service'] as const;
export type Role = (typeof ROLES)[number];
