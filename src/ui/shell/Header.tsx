import './shell.css';
import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButton } from '../controls/ActionButton';
import { SITE_LOGO, SITE_TITLE } from '../site';
import { useTheme } from '../theme';
import { linkTo, MAY_ROAM } from '../url';

/** `title` stands beside the site's name, and `children` are the controls at the far end. */
export function Header({ title, children }: { title?: ReactNode; children?: ReactNode }): ReactNode {
  const theme = useTheme();
  return (
    <header className="header">
      <a className="brand" href={MAY_ROAM ? linkTo({}) : undefined} title={MAY_ROAM ? 'All lessons' : undefined}>
        <img src={SITE_LOGO.src} alt={SITE_TITLE} data-own={SITE_LOGO.isOwn} />
        <span aria-hidden>{SITE_TITLE}</span>
      </a>
      {title && <div className="header-title">{title}</div>}
      <div className="header-controls">
        {children}
        <ActionButton
          action="toggleTheme"
          className="quiet theme-toggle"
          icon={theme === 'dark' ? Sun : Moon}
          iconOnly
        />
      </div>
    </header>
  );
}
