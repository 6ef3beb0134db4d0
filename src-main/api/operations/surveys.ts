export { heat } from '../../engine/diagnosis/heat.ts';
export { holdings, outdated } from '../../engine/diagnosis/open-work.ts';
export { findInstances } from '../../engine/diagnosis/search.ts';
export { stranded, stuck } from '../../engine/diagnosis/stuck.ts';
export { audit } from './audit/list.ts';
export { exportInstances } from './export.ts';
