import { CheckOutlined, CompassOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { api } from '../shared/api.ts';
import { useDirectory } from '../shared/directory.ts';
import { hrefOf } from '../shared/navigation.ts';
import { useSession } from '../shared/session.ts';
import { EmptyState } from '../shared/states.tsx';
import { useT } from './strings.ts';

/** An empty to-do list. Until a flow is published nothing can arrive, so it tells an admin what to do about that. */
export function NothingToDo() {
  const t = useT();
  const { admin } = useSession();
  const flows = useQuery(api.flows.list.queryOptions()).data;
  if (admin && flows?.length === 0) return <FirstSteps />;
  return <EmptyState icon={<CheckOutlined />} title={t('empty.todo')} hint={t('empty.todoHint')} />;
}

function FirstSteps() {
  const t = useT();
  const staffed = useDirectory().people.length > 1;
  const drafted = Boolean(useQuery(api.drafts.list.queryOptions()).data?.length);
  const steps = [
    ['people', 'directory', staffed],
    ['draw', 'designer', drafted],
    ['publish', 'designer', false],
  ] as const;
  return (
    <EmptyState icon={<CompassOutlined />} title={t('first.title')}>
      <ol className="inbox-first">
        {steps.map(([step, screen, done], index) => (
          <li key={step}>
            <a href={hrefOf(screen)}>
              <span data-tone={done ? 'success' : 'neutral'}>
                {done ? <CheckOutlined aria-label={t('first.done')} /> : index + 1}
              </span>
              <strong>{t(`first.${step}`)}</strong>
              <small>{t(`first.${step}Hint`)}</small>
            </a>
          </li>
        ))}
      </ol>
    </EmptyState>
  );
}
