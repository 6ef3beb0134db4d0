import { Form, InputNumber } from 'antd';
import { client } from '../shared/api.ts';
import { FormDialog } from '../shared/FormDialog.tsx';
import { FormLines } from '../shared/FormLines.tsx';
import type { Statistics } from './figures.ts';
import { useT } from './strings.ts';

const WEEK_IN_MINUTES = 10_080;

type Queues = { delayMinutes: number }[];

export function Delays({ queues, onClose }: { queues: Statistics['errorQueues']; onClose(): void }) {
  const t = useT();
  return (
    <FormDialog<{ queues: Queues }>
      title={t('delays.title')}
      width={460}
      initial={{ queues }}
      onSave={({ queues }) => client.queues.setDelays({ minutes: queues.map(({ delayMinutes }) => delayMinutes) })}
      onClose={onClose}
    >
      <p className="lz-soft">{t('delays.hint')}</p>
      <FormLines
        name="queues"
        title={t('queue.error')}
        hint={t('delays.most')}
        addLabel={t('delays.add')}
        removeLabel={(number) => t('delays.remove', { number })}
        blank={{ delayMinutes: 30 }}
      >
        {(index) => (
          <Form.Item name={[index, 'delayMinutes']} rules={[{ required: true, message: t('delays.required') }]}>
            <InputNumber
              className="delay"
              aria-label={t('errorQueue', { number: index + 1 })}
              prefix={<span className="lz-soft">{t('errorQueue', { number: index + 1 })}</span>}
              suffix={t('delays.minutes')}
              controls={false}
              min={0.01}
              max={WEEK_IN_MINUTES}
            />
          </Form.Item>
        )}
      </FormLines>
    </FormDialog>
  );
}
