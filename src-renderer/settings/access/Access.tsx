import { SignIns } from './SignIns.tsx';
import { Tokens } from './Tokens.tsx';

export function Access() {
  return (
    <div className="lz-stack">
      <Tokens />
      <SignIns />
    </div>
  );
}
