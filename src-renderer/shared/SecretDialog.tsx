import { Button, Typography } from 'antd';
import type { ReactNode } from 'react';
import { Dialog } from './Dialog.tsx';
import { useCommon } from './strings.ts';

interface SecretDialogProps {
  title: string;
  secret: string;
  onClose(): void;
  children: ReactNode;
}

/** Shows a token or a sign-in link, which cannot be fetched again. */
export function SecretDialog({ title, secret, onClose, children }: SecretDialogProps) {
  const common = useCommon();
  return (
    <Dialog title={title} onCancel={onClose} footer={<Button onClick={onClose}>{common('ok')}</Button>}>
      <div className="lz-stack">
        <div className="lz-soft">{children}</div>
        <div className="lz-panel lz-panel-body lz-mono lz-prose" data-testid="secret">
          <Typography.Text copyable style={{ font: 'inherit' }}>
            {secret}
          </Typography.Text>
        </div>
      </div>
    </Dialog>
  );
}
