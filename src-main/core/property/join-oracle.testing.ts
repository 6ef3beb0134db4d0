/**
 * The branches of wait-for-all splits that a document has got past although they were not done, judged from the log
 * alone. A branch is done if its gate was passed no earlier than the last time that it, or its split, was entered by a
 * disposal or a plain return. Withdrawn steps count for nothing.
 */
export function missingBranches(log, joins, flow) {
  const latest = log.at(-1);
  const finished = latest.state === 'completed' && latest.outcome !== 'rejected';
  const fired = ({ join }) => latest.moves?.some(({ via }) => via && flow.disposal(via).from === join);
  const passed = joins.filter((join) => fired(join) || (finished && join.always));
  if (passed.length === 0) return [];

  const withdrawn = new Set(log.map(({ undoes }) => undoes));
  const moves = log
    .filter(({ step }) => !withdrawn.has(step))
    .flatMap(({ moves = [], action, direct }) => moves.filter(({ via }) => via || (action === 'return' && !direct)));
  return passed.flatMap(({ split, branches }) =>
    branches.filter(({ arrival, statuses }) => {
      const entered = moves.findLastIndex(({ status }) => status === split || statuses.includes(status));
      return moves.findLastIndex(({ via }) => via === arrival) <= entered;
    }),
  );
}
