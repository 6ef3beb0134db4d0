import { dequal } from 'dequal';
import { createContext, use } from 'react';
import { type TemporalState, temporal } from 'zundo';
import { createStore, useStore } from 'zustand';
import type { Element } from '../../src-main/core/flow/checks/check.ts';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import { listOf } from '../../src-main/core/names.ts';
import { removeField } from './edits/fields.ts';
import { removeElements, type Selection } from './edits/structure.ts';

export const NOTHING: Selection = { statuses: [], disposals: [] };
const HISTORY = 200;

interface EditorState {
  flow: FlowFile;
  view: 'diagram' | 'fields' | 'history';
  selection: Selection;
  field?: string;
  /** A status to bring into view. It is a new object each time that it is asked for. */
  reveal?: { status: string };
  /** A new object each time that the search box is asked for. */
  finding?: object;
  listingKeys?: boolean;
  /** Consecutive edits that give the same `gesture` are one step to undo. */
  edit(change: (flow: FlowFile) => FlowFile, gesture?: object): void;
  removeSelected(): void;
  undo(): void;
  redo(): void;
  /** Counts the selections made, so that the properties panel starts afresh for each. */
  visit: number;
  /** Follows the selected element to its new key. */
  renamed(element: Element): void;
  select(selection: Selection): void;
  /** Selects one element, in the view that shows it. With none, the flow's own properties show. */
  show(element: Element): void;
}

function selecting({ status, disposal, field }: Element): Partial<EditorState> {
  if (field !== undefined) return { view: 'fields', field };
  return { view: 'diagram', selection: { statuses: disposal ? [] : listOf(status), disposals: listOf(disposal) } };
}

export function createEditorStore(flow: FlowFile) {
  let lastGesture: object | undefined;
  const history = (): TemporalState<unknown> => store.temporal.getState();
  const store = createStore<EditorState>()(
    temporal(
      (set, get) => ({
        flow,
        view: 'diagram',
        selection: NOTHING,
        edit(change, gesture) {
          const next = change(get().flow);
          if (dequal(next, get().flow)) return;
          if (gesture && gesture === lastGesture) history().pause();
          set({ flow: next });
          history().resume();
          lastGesture = gesture;
        },
        removeSelected() {
          const { view, field, selection, edit } = get();
          if (view === 'diagram') edit((current) => removeElements(current, selection));
          else if (field !== undefined) edit((current) => removeField(current, field));
          set({ selection: NOTHING, field: undefined });
        },
        undo() {
          lastGesture = undefined;
          history().undo();
        },
        redo() {
          lastGesture = undefined;
          history().redo();
        },
        visit: 0,
        renamed: (element) => set(selecting(element)),
        select: (selection) => set({ selection, visit: get().visit + 1 }),
        show(element) {
          const near = get().flow.disposals.find(({ key }) => key === element.disposal)?.from ?? element.status;
          set({
            ...selecting(element),
            visit: get().visit + 1,
            reveal: near === undefined ? undefined : { status: near },
          });
        },
      }),
      { partialize: (state) => ({ flow: state.flow }), equality: (a, b) => a.flow === b.flow, limit: HISTORY },
    ),
  );
  return store;
}

export type EditorStore = ReturnType<typeof createEditorStore>;
export const EditorContext = createContext<EditorStore | undefined>(undefined);

export function useEditorStore(): EditorStore {
  const store = use(EditorContext);
  if (!store) throw new Error('A part of the designer was drawn outside it');
  return store;
}

export const useEditor = <Slice>(select: (state: EditorState) => Slice): Slice => useStore(useEditorStore(), select);
export const useFlow = (): FlowFile => useEditor((state) => state.flow);
