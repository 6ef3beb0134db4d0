declare module '@bpmn-io/feel-editor' {
  export interface Variable {
    name: string;
    detail?: string;
    type?: 'function';
    params?: { name: string }[];
    isList?: boolean;
    entries?: Variable[];
  }

  export default class FeelEditor {
    constructor(options: {
      container: HTMLElement;
      builtins: Variable[];
      extensions: unknown[];
      onChange(value: string): void;
    });
    setValue(value: string): void;
    setVariables(variables: Variable[]): void;
    setPlaceholder(text: string): void;
  }
}
