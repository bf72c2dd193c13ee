import type { editor } from 'monaco-editor';
import type { Theme } from '../../theme';

// Monaco takes no CSS variables, so these repeat the colours of theme.css.
function themeOf(base: editor.BuiltinTheme, colours: Record<Role, string>): editor.IStandaloneThemeData {
  const { surface, raised, border, text, muted, key, string, literal } = colours;
  return {
    base,
    inherit: true,
    rules: [
      { token: '', foreground: text },
      { token: 'type', foreground: key },
      { token: 'string.yaml', foreground: string },
      { token: 'string', foreground: string },
      { token: 'number', foreground: literal },
      { token: 'keyword', foreground: literal },
      { token: 'comment', foreground: muted, fontStyle: 'italic' },
    ],
    colors: {
      'editor.background': surface,
      'editor.foreground': text,
      'editor.lineHighlightBackground': raised,
      'editorLineNumber.foreground': muted,
      'editorLineNumber.activeForeground': text,
      'editorIndentGuide.background1': border,
      'editorWidget.background': raised,
      'editorWidget.border': border,
      focusBorder: key,
    },
  };
}

type Role = 'surface' | 'raised' | 'border' | 'text' | 'muted' | 'key' | 'string' | 'literal';

export const THEMES: Record<Theme, editor.IStandaloneThemeData> = {
  light: themeOf('vs', {
    surface: '#ffffff',
    raised: '#f6f8fb',
    border: '#dbe0e9',
    text: '#1a2233',
    muted: '#525e73',
    key: '#17499f',
    string: '#136535',
    literal: '#7d4a00',
  }),
  dark: themeOf('vs-dark', {
    surface: '#121822',
    raised: '#18202d',
    border: '#283345',
    text: '#e3e9f3',
    muted: '#9daac0',
    key: '#a6c8ff',
    string: '#74dc9c',
    literal: '#f6c667',
  }),
};
