import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';

export interface Panes {
  lesson?: ReactNode;
  editor: ReactNode;
  diagram: ReactNode;
  terminal: ReactNode;
  /** Absent while it is closed. */
  drawer?: ReactNode;
}

/** The terminal runs under both editor and diagram, because kubectl's tables are wide. */
export function Layout({ lesson, editor, diagram, terminal, drawer }: Panes): ReactNode {
  return (
    <Group className="layout">
      {lesson && (
        <>
          <Panel defaultSize="28%" minSize={310}>
            {lesson}
          </Panel>
          <Separator className="separator" aria-label="Resize the left pane" />
        </>
      )}
      <Panel minSize="30%">
        <Group orientation="vertical">
          <Panel defaultSize="59%" minSize="15%">
            <EditorAndDiagram editor={editor} diagram={diagram} />
          </Panel>
          <Separator className="separator" aria-label="Resize the lower panes" />
          <Panel minSize="15%">
            <Group>
              <Panel id="terminal" minSize="20%">
                {terminal}
              </Panel>
              {drawer && (
                <>
                  <Separator className="separator" aria-label="Resize the drawer" />
                  <Panel id="drawer" defaultSize="58%" minSize="30%">
                    {drawer}
                  </Panel>
                </>
              )}
            </Group>
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}

export function EditorAndDiagram({
  editor,
  diagram,
  stacked,
}: Pick<Panes, 'editor' | 'diagram'> & { stacked?: boolean }): ReactNode {
  return (
    <Group className="layout" orientation={stacked ? 'vertical' : 'horizontal'}>
      <Panel defaultSize={stacked ? '50%' : '41%'} minSize="15%">
        {editor}
      </Panel>
      <Separator className="separator" aria-label="Resize the upper panes" />
      <Panel minSize="15%">{diagram}</Panel>
    </Group>
  );
}
