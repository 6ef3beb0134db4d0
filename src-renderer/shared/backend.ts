import { createContext, use } from 'react';
import { api, client } from './api.ts';

/** Where a document's form and actions send their calls: to the engine, or within the stepper to its sandbox. */
export const BackendContext = createContext({ client, api });

export const useBackend = () => use(BackendContext);
