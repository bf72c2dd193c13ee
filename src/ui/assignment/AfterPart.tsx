import { ArrowRight, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { openDialog } from '../dialogs/state';
import { PartLink } from './PartLink';
import { useAssignment } from './state';

/** The way on from the finish of a part. */
export default function AfterPart(): ReactNode {
  const { parts, current } = useAssignment.getState();
  const next = parts[current!.place + 1];
  return (
    <>
      {next ? (
        <PartLink to={next} className="button primary">
          Next: {next.title}
          <ArrowRight aria-hidden />
        </PartLink>
      ) : (
        <Button className="primary" label="Hand in" icon={Send} onClick={() => openDialog('handIn')} />
      )}
      <PartLink className="button quiet">See the whole assignment</PartLink>
    </>
  );
}
