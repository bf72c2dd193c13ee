import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../notices';
import { drawFrame, type Frame } from './frame';
import { layoutFor, type Size } from './layout';
import { Picture, type PictureProps } from './Picture';

/** The last frame stays until the next is ready. A change to Pods, labels or taints needs no new one. */
export function Flowchart({ size: { width, height }, ...props }: PictureProps & { size: Size }): ReactNode {
  const { view, simple } = props;
  const count = view.nodes.length;
  const beside = view.beside !== undefined;
  const [frame, setFrame] = useState<Frame | Error>();
  useEffect(() => {
    let wanted = true;
    drawFrame(layoutFor({ width, height }, count, { beside, simple }), count).then(
      (next) => wanted && setFrame(next),
      (error: unknown) => wanted && setFrame(new Error(messageOf(error))),
    );
    return () => {
      wanted = false;
    };
  }, [width, height, count, beside, simple]);

  if (frame instanceof Error)
    return (
      <p className="diagram-message">The picture could not be drawn ({frame.message}). The table shows the same.</p>
    );
  return frame && <Picture {...props} frame={frame} />;
}
