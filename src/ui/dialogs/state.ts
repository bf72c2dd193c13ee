import { create } from 'zustand';

export type DialogName = 'share' | 'resume' | 'saves' | 'embed' | 'shortcuts' | 'startOver';

export const useDialog = create<DialogName | null>(() => null);

export function openDialog(name: DialogName | null): void {
  useDialog.setState(name, true);
}
