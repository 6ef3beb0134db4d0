/** The keys of a handler rule that point at a unit of the organisation. */
export const UNIT_RELATIONS = ['headOf', 'leaderOf', 'clerkOf', 'within'] as const;
