import { createContext } from 'react';

/** Where the diagram's sheets go, if not beside its picture. */
export const SheetSlot = createContext<HTMLElement | null>(null);
