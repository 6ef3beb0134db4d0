import { type FlowSource, pathOf } from '../flow/file.ts';
import { prove } from './prove.ts';
import type { Proof, ProofFinding, ProofInput, ProofOptions } from './types.ts';

export type PlacedFinding = ProofFinding & { file: string; line?: number };
export type PlacedProof = Omit<Proof, 'findings'> & { findings: PlacedFinding[] };

/** Proves a flow file. A finding is placed in the first of `sources` that has its flow, else it goes by the flow's key. */
export function examine(
  source: FlowSource,
  sources: readonly FlowSource[],
  input: Omit<ProofInput, 'flow'>,
  options?: ProofOptions,
): PlacedProof {
  const proof = prove({ ...input, flow: source.value }, options);
  const findings = proof.findings.map((finding) => {
    const at = [source, ...sources].find(({ value }) => value.key === finding.flow);
    return { file: at?.name ?? finding.flow, line: at?.lineOf(pathOf(at.value, finding)), ...finding };
  });
  return { ...proof, findings };
}
