import type { ComponentProps } from 'react';
import { Dialog } from '../../shared/Dialog.tsx';
import type { zh } from '../locales/zh.ts';
import { useT } from '../strings.ts';
import './repair.css';

export type Remedy = keyof typeof zh.action;

export function RepairWindow({ action, ...dialog }: ComponentProps<typeof Dialog> & { action: Remedy }) {
  return <Dialog atTop width={640} title={useT()(`action.${action}`)} className="ops-dialog" {...dialog} />;
}
