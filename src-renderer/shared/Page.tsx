import { ArrowLeftOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { type ReactNode, useEffect, useId } from 'react';
import { FOCUS_HOME, focusNewPage } from './focus.ts';
import { useCommon } from './strings.ts';

interface PageProps {
  title: ReactNode;
  subtitle?: ReactNode;
  actions?: ReactNode;
  /** Where the back arrow leads, from `hrefOf`. */
  back?: string;
  /** The body fills the window with no padding and does not scroll: for a canvas, or panes of its own. */
  fill?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

export function Page({ title, subtitle, actions, back, fill, footer, children }: PageProps) {
  const common = useCommon();
  useEffect(focusNewPage, []);
  return (
    <div className="lz-page">
      <header className="lz-page-head">
        {back && <Button type="text" href={back} icon={<ArrowLeftOutlined />} aria-label={common('back')} />}
        <div className="lz-page-title">
          <h1 title={typeof title === 'string' ? title : undefined} tabIndex={-1} {...FOCUS_HOME}>
            {title}
          </h1>
          {subtitle && <div className="lz-page-subtitle">{subtitle}</div>}
        </div>
        {actions && <div className="lz-page-actions">{actions}</div>}
      </header>
      <div className={fill ? 'lz-page-fill' : 'lz-page-body'} tabIndex={fill ? undefined : 0}>
        {children}
      </div>
      {footer}
    </div>
  );
}

interface PanelProps {
  title?: ReactNode;
  extra?: ReactNode;
  /** No padding, for a table or a canvas that runs to the edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, extra, flush, className = '', children }: PanelProps) {
  const heading = useId();
  return (
    <section className={`lz-panel ${className}`} aria-labelledby={title ? heading : undefined}>
      {(title || extra) && (
        <div className="lz-panel-head">
          {title && <h2 id={heading}>{title}</h2>}
          {extra}
        </div>
      )}
      <div className={flush ? 'lz-panel-flush' : 'lz-panel-body'}>{children}</div>
    </section>
  );
}
