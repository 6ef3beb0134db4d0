import { create } from 'zustand';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import type { Scenario } from '../../src-main/core/scenario/file.ts';
import { navigate } from '../shared/navigation.ts';

export interface Opening {
  flow: FlowFile;
  /** The file that the flow was read from, whose comments a saved copy keeps. */
  text?: string;
  /** Played at once. */
  scenario?: Scenario;
}

/** What the stepper was last asked to open. Without it, as after a reload, it opens the saved draft. */
export const useOpening = create<{ opening?: Opening }>(() => ({}));

export function openStepper(opening: Opening): void {
  useOpening.setState({ opening });
  navigate('stepper', 'flow', opening.flow.key);
}
