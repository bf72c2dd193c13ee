import { create } from 'zustand';
import { legibleAccent } from './accent';
import { readText, writeText } from './saving/storage';
import { OPTIONS } from './url';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** The theme that the embedding page asks for, or else the system's. */
function systemTheme(): Theme {
  if (OPTIONS.theme === 'light' || OPTIONS.theme === 'dark') return OPTIONS.theme;
  return systemIsDark.matches ? 'dark' : 'light';
}

function preferredTheme(): Theme {
  const chosen = OPTIONS.theme === 'light' || OPTIONS.theme === 'dark' ? undefined : readText('theme');
  return chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
}

export const useTheme = create<Theme>(preferredTheme);

function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  const accent = legibleAccent(OPTIONS.accent ?? '', theme);
  if (accent) document.documentElement.style.setProperty('--accent', `rgb(${accent.join(' ')})`);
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
