import { ApartmentOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { client } from '../shared/api.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { FileDrop } from '../shared/FileDrop.tsx';
import { Panel } from '../shared/Page.tsx';
import { Loading } from '../shared/states.tsx';
import { Converted } from './Converted.tsx';
import { useT } from './strings.ts';

export function Workflows() {
  const t = useT();
  const conversion = useMutation({ mutationFn: (file: File) => client.imports.convert({ file }) });
  if (conversion.data) return <Converted conversion={conversion.data} onReset={conversion.reset} />;
  return (
    <Panel>
      <div className="lz-stack">
        <FileDrop
          icon={<ApartmentOutlined />}
          title={t('flows.drop')}
          hint={t('flows.hint')}
          onFiles={([file]) => conversion.mutate(file)}
        />
        {conversion.isPending && <Loading />}
        <ErrorAlert error={conversion.error} />
      </div>
    </Panel>
  );
}
