import { WarningOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { ErrorBoundary as Boundary, type FallbackProps } from 'react-error-boundary';
import { useErrorText } from '../shared/errors.tsx';
import { useRoute } from '../shared/navigation.ts';
import { EmptyState } from '../shared/states.tsx';
import { useT } from './strings.ts';

function Crashed({ error }: FallbackProps) {
  const t = useT();
  const errorText = useErrorText();
  return (
    <EmptyState icon={<WarningOutlined />} title={t('crashed.title')} hint={errorText(error)}>
      <Button onClick={() => location.reload()}>{t('crashed.reload')}</Button>
    </EmptyState>
  );
}

export function ErrorBoundary({ children }: { children: ReactNode }) {
  return (
    <Boundary FallbackComponent={Crashed} resetKeys={[useRoute()]}>
      {children}
    </Boundary>
  );
}
