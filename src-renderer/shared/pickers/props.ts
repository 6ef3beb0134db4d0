import type { SelectProps } from 'antd';

/** Controlled, with ids as values, so that a picker also fits in an antd `Form.Item`. */
export type PickerProps = Pick<
  SelectProps,
  | 'id'
  | 'aria-label'
  | 'aria-describedby'
  | 'aria-invalid'
  | 'placeholder'
  | 'disabled'
  | 'status'
  | 'size'
  | 'style'
  | 'allowClear'
> &
  (
    | { multiple: true; value?: string[] | null; onChange?: (ids: string[]) => void }
    | { multiple?: false; value?: string | null; onChange?: (id: string | undefined) => void }
  );
