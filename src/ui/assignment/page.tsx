import './assignment.css';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { fetchLesson } from '../catalogue';
import { replaceHandlers } from '../embedding/bridge';
import { Workbench } from '../shell/Workbench';
import { IS_FRAMED } from '../url';
import { embedAssignment } from './embedded';
import { Overview } from './Overview';
import { PartLink } from './PartLink';
import { startAssignment } from './start';

function WayBack(): ReactNode {
  return (
    <PartLink className="button small tinted way-back" title="See all the parts, and hand in">
      <ListChecks aria-hidden />
      Assignment
    </PartLink>
  );
}

export async function loadAssignment(): Promise<ReactNode> {
  const lesson = await startAssignment(fetchLesson);
  if (IS_FRAMED) replaceHandlers(embedAssignment);
  return lesson ? <Workbench lesson={lesson} beforeTitle={<WayBack />} /> : <Overview />;
}
