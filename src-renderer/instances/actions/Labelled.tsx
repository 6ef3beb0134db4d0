import { type ReactNode, useId } from 'react';
import '../../form/form.css';
import './actions.css';

interface LabelledProps {
  label: string;
  hint?: string;
  extra?: ReactNode;
  required?: boolean;
  children: ReactNode;
}

export function Labelled({ label, hint, extra, required, children }: LabelledProps) {
  const id = useId();
  return (
    <fieldset className="action-field" aria-labelledby={id}>
      <div className="action-label">
        <span id={id} className="form-label" data-required={required}>
          {label}
        </span>
        {extra}
      </div>
      {children}
      {hint && <div className="form-hint">{hint}</div>}
    </fieldset>
  );
}
