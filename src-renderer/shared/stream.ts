import { useEffect, useEffectEvent } from 'react';
import { wasAnswered } from './api.ts';

const RESUBSCRIBE_MS = 1000;

/** Hears an event stream while the component is shown, and subscribes again whenever the engine has been away. */
export function useStream<Event>(
  subscribe: (signal: AbortSignal) => Promise<AsyncIterable<Event>>,
  onEvent: (event: Event, isFirst: boolean) => void,
): void {
  const open = useEffectEvent(subscribe);
  const hear = useEffectEvent(onEvent);
  useEffect(() => {
    const stop = new AbortController();
    async function listen() {
      while (!stop.signal.aborted) {
        try {
          let isFirst = true;
          for await (const event of await open(stop.signal)) {
            hear(event, isFirst);
            isFirst = false;
          }
        } catch (error) {
          if (wasAnswered(error)) return;
        }
        await new Promise((resolve) => setTimeout(resolve, RESUBSCRIBE_MS));
      }
    }
    void listen();
    return () => stop.abort();
  }, []);
}
