import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import { Loading } from './states.tsx';

/** A component whose code is fetched when it is first shown. React's `lazy` would keep its fallback up for 300 ms. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  fallback: ReactNode = <Loading />,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Deferred(props) {
    const [Component, setComponent] = useState(() => loaded);
    const { showBoundary } = useErrorBoundary();
    useEffect(() => {
      load().then((component) => {
        loaded = component;
        setComponent(() => component);
      }, showBoundary);
    }, [showBoundary]);
    return Component ? <Component {...props} /> : fallback;
  };
}
