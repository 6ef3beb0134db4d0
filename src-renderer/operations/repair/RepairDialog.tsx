import { UploadOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button, Form, Upload } from 'antd';
import { useState } from 'react';
import { useFlow } from '../../instances/useFlow.ts';
import { client } from '../../shared/api.ts';
import { useT } from '../strings.ts';
import { type RepairProps, repairOf, type Values } from './commands.ts';
import { RepairFrame } from './RepairFrame.tsx';
import { RepairInputs } from './RepairInputs.tsx';

/** Statuses and fields are offered from the first target's flow. The preview tells where another lacks them. */
export function RepairDialog({ action, targets, holders, onClose }: RepairProps & { onClose(): void }) {
  const t = useT();
  const flow = useFlow(targets[0]).data;
  const [values, setValues] = useState<Values>(
    action === 'transfer' && holders?.length === 1 ? { from: holders[0] } : {},
  );
  const set = (change: Values) => setValues((current) => ({ ...current, ...change }));
  const upload = useMutation({
    mutationFn: async (file: File) => ({ name: file.name, content: (await client.files.upload({ file })).content }),
    onSuccess: (file) => set({ file }),
  });
  const repairs = targets.map((target) => repairOf(action, target, values));
  const isKnown = targets.every(({ from }) => from !== undefined);

  return (
    <RepairFrame
      action={action}
      repairs={repairs.every((repair) => repair !== undefined) ? repairs : undefined}
      error={upload.error}
      onClose={onClose}
    >
      <RepairInputs {...{ action, flow, holders, isKnown, values, set }} />
      {action === 'replaceFile' && (
        <Form.Item>
          <Upload
            showUploadList={false}
            beforeUpload={(file) => {
              upload.mutate(file);
              return false;
            }}
          >
            <Button icon={<UploadOutlined aria-hidden />} loading={upload.isPending}>
              {values.file?.name ?? t('repair.file')}
            </Button>
          </Upload>
        </Form.Item>
      )}
    </RepairFrame>
  );
}
