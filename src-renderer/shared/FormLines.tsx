import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Form } from 'antd';
import type { ReactNode } from 'react';

interface FormLinesProps {
  name: string;
  title: string;
  hint: string;
  addLabel: string;
  removeLabel(number: number): string;
  blank: object;
  children(index: number): ReactNode;
}

/** A list in a form, one line of inputs for each entry. */
export function FormLines({ name, title, hint, addLabel, removeLabel, blank, children }: FormLinesProps) {
  return (
    <Form.List name={name}>
      {(lines, { add, remove }) => (
        <fieldset className="lz-form-list">
          <legend>
            {title} <small>{hint}</small>
          </legend>
          {lines.map(({ key, name: index }) => (
            <div key={key} className="lz-form-line">
              {children(index)}
              <Button
                type="text"
                icon={<DeleteOutlined />}
                aria-label={removeLabel(index + 1)}
                onClick={() => remove(index)}
              />
            </div>
          ))}
          <Button type="dashed" icon={<PlusOutlined aria-hidden />} onClick={() => add(blank)}>
            {addLabel}
          </Button>
        </fieldset>
      )}
    </Form.List>
  );
}
