import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { asciiName, safeName } from './names.ts';

it('makes one short, plain segment of any name', () => {
  const unit = fc.oneof(
    fc.constantFrom('.', ' ', '/', '\\', 'con', '文'.repeat(40), '\ud800'),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (name) => {
      for (const safe of [safeName(name), asciiName(name)]) {
        expect(safe).toMatch(/^(?![. ]|con *(\.|$))[^\p{Cc}/\\:*?"<>|]+(?<![. ])$/iu);
        expect(Buffer.byteLength(safe)).toBeLessThanOrEqual(200);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
