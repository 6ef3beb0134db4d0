import { Button } from 'antd';
import { PeopleImport } from '../directory/PeopleImport.tsx';
import { useT } from '../directory/strings.ts';
import { TemplateButton } from '../directory/TemplateButton.tsx';
import { usePeopleImport } from '../directory/usePeopleImport.ts';
import { navigate } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';

export function People() {
  const t = useT();
  const state = usePeopleImport(() => navigate('directory'));
  return (
    <Panel>
      <PeopleImport state={state} />
      <div className="lz-import-foot">
        <TemplateButton />
        <Button type="primary" disabled={!state.changes} loading={state.loading} onClick={state.confirm}>
          {t('import.confirm')}
        </Button>
      </div>
    </Panel>
  );
}
