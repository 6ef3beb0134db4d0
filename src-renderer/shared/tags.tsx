import { ClockCircleOutlined, LockOutlined } from '@ant-design/icons';
import type { ReactNode } from 'react';
import type { InstanceState } from '../../src-main/core/instance.ts';
import type { Urgency } from '../../src-main/core/names.ts';
import { useCommon } from './strings.ts';
import { useNow, useTime } from './time.ts';

export type Tone = 'neutral' | 'primary' | 'success' | 'warning' | 'danger' | 'info';

export function Pill({ tone = 'neutral', icon, children }: { tone?: Tone; icon?: ReactNode; children: ReactNode }) {
  return (
    <span className="lz-pill" data-tone={tone}>
      {icon && <span aria-hidden>{icon}</span>}
      {children}
    </span>
  );
}

/** Draws nothing for a normal document. */
export function UrgencyTag({ urgency }: { urgency: Urgency }) {
  const common = useCommon();
  if (urgency === 'normal') return null;
  return <Pill tone={urgency === 'critical' ? 'danger' : 'warning'}>{common(`urgency.${urgency}`)}</Pill>;
}

export const SECRECY_LEVELS = [0, 1, 2, 3, 4] as const;

export function useSecrecyName(): (secrecy: number) => string {
  const common = useCommon();
  return (secrecy) => common(`secrecy.${SECRECY_LEVELS[secrecy] ?? 4}`);
}

/** Draws nothing for a public document. */
export function SecrecyTag({ secrecy }: { secrecy: number }) {
  const secrecyName = useSecrecyName();
  if (secrecy === 0) return null;
  return (
    <Pill tone={secrecy > 1 ? 'danger' : 'neutral'} icon={<LockOutlined />}>
      {secrecyName(secrecy)}
    </Pill>
  );
}

const STATE_TONES: Record<InstanceState, Tone> = {
  draft: 'neutral',
  running: 'primary',
  suspended: 'warning',
  completed: 'success',
  voided: 'danger',
};

export function StateTag({ state }: { state: InstanceState }) {
  return <Pill tone={STATE_TONES[state]}>{useCommon()(`state.${state}`)}</Pill>;
}

const DAY_MS = 86_400_000;

export function DueTag({ due }: { due: number }) {
  const common = useCommon();
  const time = useTime();
  const left = due - useNow();
  if (left < 0) {
    return (
      <Pill tone="danger" icon={<ClockCircleOutlined />}>
        {common('time.overdue', { span: time.span(-left) })}
      </Pill>
    );
  }
  return (
    <Pill tone={left < DAY_MS ? 'warning' : 'neutral'} icon={<ClockCircleOutlined />}>
      {common('time.due', { time: time.brief(due) })}
    </Pill>
  );
}

const AVATAR_TONES: Tone[] = ['primary', 'info', 'success', 'warning'];

/** Decoration beside a name, never in place of it. */
export function PersonAvatar({ name, size = 28 }: { name: string; size?: number }) {
  const letters = [...name];
  const tone = letters.reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % AVATAR_TONES.length;
  return (
    <span
      className="lz-avatar"
      data-tone={AVATAR_TONES[tone]}
      data-initial={letters[0]}
      style={{ width: size, height: size, fontSize: size * 0.46 }}
      aria-hidden
    />
  );
}
