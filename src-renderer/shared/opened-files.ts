import { create } from 'zustand';
import { navigate, whenFreeToLeave } from './navigation.ts';

/** Flow files opened from the file manager, which the designer's list has yet to take. */
export const useOpenedFiles = create<{ files: File[] }>(() => ({ files: [] }));

export function followOpenedFiles(bridge: Desktop.Bridge): void {
  async function take() {
    const files = (await bridge.takeFiles()).map(({ name, bytes }) => new File([bytes], name));
    if (files.length === 0) return;
    whenFreeToLeave(() => {
      navigate('designer');
      useOpenedFiles.setState((waiting) => ({ files: [...waiting.files, ...files] }));
    });
  }
  bridge.onFiles(take);
  void take();
}
