import './shell.css';
import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButton } from '../controls/ActionButton';
import { useTheme } from '../theme';
import { linkTo, MAY_ROAM } from '../url';
import logo from './logo.svg';

/** `title` stands beside the lab's name, and `children` are the controls at the far end. */
export function Header({ title, children }: { title?: ReactNode; children?: ReactNode }): ReactNode {
  const theme = useTheme();
  return (
    <header className="header">
      <a className="brand" href={MAY_ROAM ? linkTo({}) : undefined} title={MAY_ROAM ? 'All lessons' : undefined}>
        <img src={logo} alt="DaemonSet Lab" width={24} height={24} />
        <span aria-hidden>DaemonSet Lab</span>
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
