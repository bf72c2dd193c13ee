import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';

export interface Panes {
  lesson?: ReactNode;
  editor: ReactNode;
  diagram: ReactNode;
  terminal: ReactNode;
}

/** The terminal runs under both editor and diagram, because kubectl's tables are wide. */
export function Layout({ lesson, editor, diagram, terminal }: Panes): ReactNode {
  return (
    <Group className="layout">
      {lesson && (
        <>
          <Panel defaultSize="28%" minSize="15%">
            {lesson}
          </Panel>
          <Separator className="separator" aria-label="Resize the left pane" />
        </>
      )}
      <Panel minSize="30%">
        <Group orientation="vertical">
          <Panel defaultSize="61%" minSize="15%">
            <Group>
              <Panel defaultSize="41%" minSize="15%">
                {editor}
              </Panel>
              <Separator className="separator" aria-label="Resize the upper panes" />
              <Panel minSize="15%">{diagram}</Panel>
            </Group>
          </Panel>
          <Separator className="separator" aria-label="Resize the lower pane" />
          <Panel minSize="15%">{terminal}</Panel>
        </Group>
      </Panel>
    </Group>
  );
}
