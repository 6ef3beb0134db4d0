import { Tooltip } from 'antd';
import { STATUS_KINDS, type StatusKind } from '../../../src-main/core/flow/schema.ts';
import { KindIcon } from '../../canvas/KindIcon.tsx';
import { useT as useCanvasT } from '../../canvas/strings.ts';
import { useEditor } from '../store.ts';
import { useT } from '../strings.ts';

/** The kind is in the type, which alone can be read before the drop. */
export const draggedType = (kind: StatusKind): string => `application/x-liuzhuan-${kind}`;

export function Palette({ onAdd }: { onAdd: (kind: StatusKind) => void }) {
  const t = useT();
  const canvasT = useCanvasT();
  const hasStart = useEditor(({ flow }) => flow.statuses.some(({ kind }) => kind === 'start'));
  return (
    <fieldset className="palette" aria-label={t('palette')}>
      {STATUS_KINDS.map((kind) => {
        const disabled = kind === 'start' && hasStart;
        return (
          <Tooltip
            key={kind}
            title={t(`kindHelp.${kind}`)}
            placement="right"
            mouseEnterDelay={0.6}
            classNames={{ root: 'palette-tip' }}
          >
            <button
              type="button"
              className="palette-kind"
              disabled={disabled}
              draggable={!disabled}
              onDragStart={({ dataTransfer }) => dataTransfer.setData(draggedType(kind), kind)}
              onClick={() => onAdd(kind)}
            >
              <KindIcon kind={kind} />
              {canvasT(`kind.${kind}`)}
            </button>
          </Tooltip>
        );
      })}
    </fieldset>
  );
}
