import { useMemo, useState } from 'react';
import { evaluateForm } from '../../src-main/core/fields/form.ts';
import type { Field, Fields, FieldValue, Row } from '../../src-main/core/fields/schema.ts';
import { isEmpty } from '../../src-main/core/fields/values.ts';
import type { Flow } from '../../src-main/core/flow/flow.ts';
import type { Attachment } from '../../src-main/core/instance.ts';
import { own } from '../../src-main/core/names.ts';
import type { DocumentView, HeldItem } from '../../src-main/core/view/types.ts';
import { useDirectory } from '../shared/directory.ts';
import type { Problem } from '../shared/errors.tsx';
import { useUnsavedGuard } from '../shared/navigation.ts';
import { useNow, useTime } from '../shared/time.ts';
import { changesOf, conflictsOf, hasEdits, NO_EDITS, typedValues, withValue } from './edits.ts';

/** What a form shows. `values` are as typed; `computed` has the formulas worked out. */
export interface FormContent {
  values: Fields;
  computed: Fields;
  shown: ReadonlySet<string>;
}

export function useFormContent(flow: Flow, view: DocumentView, stored: Fields, typed?: Fields, item?: HeldItem) {
  const directory = useDirectory();
  const today = useTime().date(useNow());
  return useMemo(() => {
    const { title, urgency, secrecy, documentNumber: number, hidden } = view;
    const starter = { person: view.starter, post: view.starterPost };
    const { required = [], editable = [] } = item ?? {};
    const facts = { directory, starter, title, urgency, secrecy, number, today, required, editable };
    const evaluated = evaluateForm(flow, { ...stored, ...typed }, facts);
    const untouched = Object.keys(typed ?? {}).length === 0;
    const filled = Object.keys(stored).filter((key) => !isEmpty(stored[key]));
    const defaults = Object.entries(evaluated.fields).filter(
      ([key]) => editable.includes(key) && !filled.includes(key),
    );
    return {
      values: { ...stored, ...Object.fromEntries(defaults), ...typed },
      computed: untouched ? stored : evaluated.fields,
      shown: evaluated.shown.union(new Set(untouched ? filled : [])).difference(new Set(hidden)),
      problems: evaluated.problems,
    };
  }, [flow, view, stored, typed, item, directory, today]);
}

function valueAt(values: Fields, { field = '', row, column = '' }: Problem) {
  const value = own(values, field);
  return row === undefined ? value : own((value as Row[] | null)?.[row - 1], column);
}

const placeOf = ({ field, row, column }: Problem) => `${field} ${row} ${column}`;

export interface Upload {
  id: string;
  name: string;
  percent: number;
  cancel: AbortController;
}

/** A copy of a stored file that Word or WPS has been given. */
export interface OpenCopy {
  id: string;
  file: Attachment;
}

/** A document with one person's unsaved edits on it, and what is wrong with them. */
export function useDraft(flow: Flow, view: DocumentView, item: HeldItem | undefined) {
  const [edits, setEdits] = useState(NO_EDITS);
  const [refused, setRefused] = useState<Problem[]>();
  const [uploading, setUploading] = useState<Upload[]>([]);
  const [openCopies, setOpenCopies] = useState<OpenCopy[]>([]);
  const hasFilesOut = uploading.length + openCopies.length > 0;
  const typed = useMemo(() => typedValues(edits), [edits]);
  const content = useFormContent(flow, view, view.fields, typed, item);
  const dirty = hasEdits(edits);
  useUnsavedGuard(dirty || hasFilesOut);

  // Nobody is told that a field is unfilled until they have tried to send without it.
  const found = content.problems.filter((problem) => refused || !isEmpty(valueAt(content.values, problem)));
  const foundAt = new Set(content.problems.map(placeOf));
  const editable = item?.editable ?? [];

  return {
    ...content,
    edits,
    setEdits,
    dirty,
    uploading,
    setUploading,
    openCopies,
    setOpenCopies,
    hasFilesOut,
    editable,
    required: item?.required ?? [],
    isComplete: content.problems.length === 0,
    problems: item ? [...found, ...(refused ?? [])] : [],
    conflicts: conflictsOf(edits, view),
    changes: changesOf(edits, view, (key) => editable.includes(key) && content.shown.has(key)),
    write(field: Field, value: FieldValue | undefined) {
      setEdits((current) => withValue(current, view, field, value));
      setRefused((problems) => problems?.filter((problem) => problem.field !== field.key));
    },
    /** Shows the engine's problems by field. Those that the form finds too go when the form no longer does. */
    showRefusal: (problems: Problem[]) => setRefused(problems.filter((problem) => !foundAt.has(placeOf(problem)))),
    clearRefusal: () => setRefused(undefined),
  };
}

export type Draft = ReturnType<typeof useDraft>;
