import { PAGE_SIZE } from '../instances/list/useListing.ts';
import { api, queryClient } from '../shared/api.ts';

/** Asks for the to-do list before the frame around it is drawn, so that its table is drawn once, with its rows. */
export async function fetchTodoAhead(): Promise<void> {
  // The shell shows a failure when it asks for the session itself.
  const session = await queryClient.ensureQueryData(api.session.get.queryOptions()).catch(() => undefined);
  const person = session?.person;
  if (!person) return;
  void queryClient.prefetchQuery(api.lists.todo.queryOptions({ input: { person, limit: PAGE_SIZE } }));
  void queryClient.prefetchQuery(api.lists.counts.queryOptions({ input: { person } }));
}
