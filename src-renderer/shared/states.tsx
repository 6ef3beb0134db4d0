import { InboxOutlined, WarningOutlined } from '@ant-design/icons';
import type { UseQueryResult } from '@tanstack/react-query';
import { Button, Spin } from 'antd';
import type { ReactNode } from 'react';
import { useErrorText } from './errors.tsx';
import { useCommon } from './strings.ts';

interface EmptyStateProps {
  icon?: ReactNode;
  title: ReactNode;
  hint?: ReactNode;
  /** What to do about it. */
  children?: ReactNode;
}

export function EmptyState({ icon = <InboxOutlined />, title, hint, children }: EmptyStateProps) {
  return (
    <div className="lz-state">
      <div className="lz-state-icon" aria-hidden>
        {icon}
      </div>
      <div className="lz-state-title">{title}</div>
      {hint && <div className="lz-state-hint">{hint}</div>}
      {children && <div className="lz-state-actions">{children}</div>}
    </div>
  );
}

export function Loading({ label }: { label?: string }) {
  const common = useCommon();
  return (
    <div className="lz-state lz-state-loading" role="status">
      <Spin />
      <div className="lz-state-hint">{label ?? common('loading')}</div>
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const common = useCommon();
  const errorText = useErrorText();
  return (
    <EmptyState icon={<WarningOutlined />} title={common('failed')} hint={<span role="alert">{errorText(error)}</span>}>
      {onRetry && <Button onClick={onRetry}>{common('retry')}</Button>}
    </EmptyState>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data, unknown>, 'data' | 'error'> & { refetch(): unknown };
  children: (data: Data) => ReactNode;
}

/** What has loaded stays on screen when a refresh fails, so that nothing typed into it is lost. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={() => query.refetch()} /> : <Loading />;
}
