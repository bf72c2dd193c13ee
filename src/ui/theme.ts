import { create } from 'zustand';
import { legibleAccent } from './accent';
import { readText, writeText } from './saving/storage';
import { OPTIONS } from './url';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** What the address, or later the embedding page, asks for. */
let asked = { theme: OPTIONS.theme ?? '', accent: OPTIONS.accent ?? '' };

const asTheme = (text: string | undefined): Theme | undefined =>
  text === 'light' || text === 'dark' ? text : undefined;

/** The theme that the embedding page asks for, or else the system's. */
function systemTheme(): Theme {
  return asTheme(asked.theme) ?? (systemIsDark.matches ? 'dark' : 'light');
}

function preferredTheme(): Theme {
  return asTheme(asked.theme) ?? asTheme(readText('theme')) ?? systemTheme();
}

export const useTheme = create<Theme>(preferredTheme);

function setTheme(theme: Theme): void {
  const { dataset, style } = document.documentElement;
  const accent = legibleAccent(asked.accent, theme);
  dataset.theme = theme;
  style.setProperty('--accent', accent ? `rgb(${accent.join(' ')})` : null);
  useTheme.setState(theme, true);
}

/** A new accent alone leaves the theme as the learner has it. */
export function setStyle(theme: string, accent: string): void {
  const isSameTheme = theme === asked.theme;
  asked = { theme, accent };
  setTheme(isSameTheme ? useTheme.getState() : preferredTheme());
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
