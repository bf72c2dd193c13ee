import { create } from 'zustand';
import { readText, writeText } from './saving/storage';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function systemTheme(): Theme {
  return systemIsDark.matches ? 'dark' : 'light';
}

function preferredTheme(): Theme {
  const chosen = readText('theme');
  return chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
}

export const useTheme = create<Theme>(preferredTheme);

function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function startTheme(): void {
  setTheme(preferredTheme());
  systemIsDark.addEventListener('change', () => setTheme(preferredTheme()));
}

/** Toggling back to the system's theme goes back to following it. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  writeText('theme', theme === systemTheme() ? undefined : theme);
  setTheme(theme);
}
