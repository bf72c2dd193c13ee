import { create } from 'zustand';
import { PLAYGROUND } from '../catalogue';
import { OPTIONS } from '../url';

export type DialogName =
  'share' | 'resume' | 'saves' | 'embed' | 'shortcuts' | 'startOver' | 'import' | 'assign' | 'handIn';

export const useDialog = create<DialogName | null>(() =>
  OPTIONS.import && OPTIONS.lesson === PLAYGROUND ? 'import' : null,
);

export function openDialog(name: DialogName | null): void {
  useDialog.setState(name, true);
}
