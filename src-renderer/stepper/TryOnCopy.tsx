import { ExperimentOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { DocumentView } from '../../src-main/core/view/types.ts';
import { hrefOf } from '../shared/navigation.ts';
import { useSession } from '../shared/session.ts';
import { useT } from './strings.ts';

export function TryOnCopy({ view }: { view: DocumentView }) {
  const t = useT();
  const { admin, actsAsAdmin } = useSession();
  if (!admin || !actsAsAdmin || view.access !== 'full') return null;
  return (
    <Button icon={<ExperimentOutlined aria-hidden />} href={hrefOf('stepper', 'copy', view.id)}>
      {t('tryOnCopy')}
    </Button>
  );
}
