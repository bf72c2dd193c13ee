import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';

/** All but the diagram may be absent: the step has no need of them, or they are closed. */
export interface Panes {
  lesson?: ReactNode;
  editor?: ReactNode;
  diagram: ReactNode;
  terminal?: ReactNode;
  drawer?: ReactNode;
}

function TerminalAndDrawer({ terminal, drawer }: Panes): ReactNode {
  return (
    <Group>
      {terminal && (
        <Panel id="terminal" minSize="20%">
          {terminal}
        </Panel>
      )}
      {terminal && drawer && <Separator className="separator" aria-label="Resize the drawer" />}
      {drawer && (
        <Panel id="drawer" defaultSize={terminal ? '58%' : undefined} minSize="30%">
          {drawer}
        </Panel>
      )}
    </Group>
  );
}

/** The terminal runs under both editor and diagram, because kubectl's tables are wide. */
export function Layout(panes: Panes): ReactNode {
  const { lesson, editor, diagram, terminal, drawer } = panes;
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
          <Panel id="upper" minSize="15%">
            <EditorAndDiagram editor={editor} diagram={diagram} editorSize={terminal ? '41%' : '55%'} />
          </Panel>
          {(terminal || drawer) && (
            <>
              <Separator className="separator" aria-label="Resize the lower panes" />
              <Panel id="lower" defaultSize={editor || drawer ? '41%' : '35%'} minSize="15%">
                <TerminalAndDrawer {...panes} />
              </Panel>
            </>
          )}
        </Group>
      </Panel>
    </Group>
  );
}

export function EditorAndDiagram({
  editor,
  diagram,
  stacked,
  editorSize = stacked ? '50%' : '41%',
}: Pick<Panes, 'editor' | 'diagram'> & { stacked?: boolean; editorSize?: string }): ReactNode {
  return (
    <Group className="layout" orientation={stacked ? 'vertical' : 'horizontal'}>
      {editor && (
        <>
          <Panel id="editor" defaultSize={editorSize} minSize="15%">
            {editor}
          </Panel>
          <Separator className="separator" aria-label="Resize the upper panes" />
        </>
      )}
      <Panel id="diagram" minSize="15%">
        {diagram}
      </Panel>
    </Group>
  );
}
