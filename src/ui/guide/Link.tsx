import { type MouseEvent, type ReactNode, useEffect, useState } from 'react';
import { hasLesson } from '../catalogue';
import { firstStepOf, goToStep } from '../navigation';
import { useLab } from '../store';
import { linkTo, MAY_ROAM, OPTIONS, readOptions } from '../url';

interface LinkProps {
  href: string;
  children: ReactNode;
}

function NewTabLink({ href, children }: LinkProps): ReactNode {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A SCORM package holds few of the site's lessons, and a link to any other stays text. */
function PackageLink({ lesson, ...link }: LinkProps & { lesson: string }): ReactNode {
  const [found, setFound] = useState<string>();
  useEffect(() => void hasLesson(lesson).then((has) => has && setFound(lesson)), [lesson]);
  return found === lesson ? <NewTabLink {...link} /> : link.children;
}

/** An embedded lab never leaves its page: there would be no way back, and nothing more would be reported. */
function LabLink({ href, children }: LinkProps): ReactNode {
  const shown = useLab(({ lesson }) => lesson!);
  const options = readOptions(new URL(href, location.href));
  if (MAY_ROAM) return <a href={linkTo({ steps: undefined, ...options })}>{children}</a>;

  const { lesson = '', step: stepId, ...others } = options;
  const step = stepId === undefined ? firstStepOf(shown) : shown.steps.find(({ id }) => id === stepId);
  function stay(event: MouseEvent): void {
    event.preventDefault();
    goToStep(step);
  }
  if (lesson === shown.id && step && Object.keys(others).length === 0)
    return (
      <a href={href} onClick={stay}>
        {children}
      </a>
    );
  const link = { href, children };
  return OPTIONS.scorm ? <PackageLink lesson={lesson} {...link} /> : <NewTabLink {...link} />;
}

/** A link in a lesson's text, to a web page or to another place in the lab. */
export function Link(link: LinkProps): ReactNode {
  return link.href.startsWith('?') ? <LabLink {...link} /> : <NewTabLink {...link} />;
}
