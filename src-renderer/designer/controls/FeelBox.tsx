import FeelEditor, { type Variable } from '@bpmn-io/feel-editor';
import { EditorView } from '@codemirror/view';
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from 'react';
import { useColorMode } from '../../shared/preferences.ts';

/** The library's own list has functions that only Camunda runs. */
const FUNCTIONS: Variable[] = Object.entries({
  sum: ['list'],
  count: ['list'],
  min: ['list'],
  max: ['list'],
  abs: ['n'],
  not: ['condition'],
  date: ['text'],
  contains: ['text', 'part'],
  'starts with': ['text', 'part'],
  'list contains': ['list', 'element'],
}).map(([name, params]) => ({ name, type: 'function', params: params.map((param) => ({ name: param })) }));

export interface FeelBoxHandle {
  insert(phrase: string): void;
}

interface FeelBoxProps {
  ref: Ref<FeelBoxHandle>;
  label: string;
  value: string;
  placeholder?: string;
  variables: Variable[];
  /** The id of the element that says what is wrong with it. */
  fault?: string;
  onChange(value: string): void;
}

/** A FEEL editor, with colours and completion, as a controlled input. */
export function FeelBox({ ref, label, value, placeholder = '', variables, fault, onChange }: FeelBoxProps) {
  const container = useRef<HTMLDivElement>(null);
  const [{ editor, view }, setMounted] = useState<{ editor?: FeelEditor; view?: EditorView | null }>({});
  const changed = useEffectEvent((text: string) => text !== value && onChange(text));

  useEffect(() => {
    if (!container.current) return;
    const options = { builtins: FUNCTIONS, extensions: [EditorView.lineWrapping] };
    const made = new FeelEditor({ ...options, container: container.current, onChange: (text) => changed(text) });
    const shown = EditorView.findFromDOM(container.current);
    setMounted({ editor: made, view: shown });
    return () => shown?.destroy();
  }, []);
  useEffect(() => {
    if (view?.state.doc.toString() !== value) editor?.setValue(value);
  }, [editor, view, value]);
  useEffect(() => editor?.setVariables(variables), [editor, variables]);
  useEffect(() => editor?.setPlaceholder(placeholder), [editor, placeholder]);
  useEffect(() => {
    const attributes = { 'aria-label': label, 'aria-invalid': `${Boolean(fault)}`, 'aria-describedby': fault ?? '' };
    for (const [name, text] of Object.entries(attributes)) view?.contentDOM.setAttribute(name, text);
  }, [view, label, fault]);
  useImperativeHandle(ref, () => ({
    insert(phrase) {
      view?.dispatch(view.state.replaceSelection(phrase));
      view?.focus();
    },
  }));

  return <div ref={container} className="feel-box" data-mode={useColorMode()} data-faulty={fault && true} />;
}
