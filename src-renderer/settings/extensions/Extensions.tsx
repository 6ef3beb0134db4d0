import { useQuery } from '@tanstack/react-query';
import { api } from '../../shared/api.ts';
import { Loaded } from '../../shared/states.tsx';
import { Endpoints } from './Endpoints.tsx';
import { Modules } from './Modules.tsx';
import { TextGateway } from './TextGateway.tsx';

export function Extensions() {
  const query = useQuery(api.extensions.list.queryOptions());
  return (
    <Loaded query={query}>
      {(listed) => (
        <div className="lz-stack">
          <Endpoints {...listed} />
          <Modules {...listed} />
          <TextGateway {...listed} />
        </div>
      )}
    </Loaded>
  );
}
