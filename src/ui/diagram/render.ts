import type { Mermaid } from 'mermaid/slim';
import { LIMITS } from '../../base/limits';

export interface Drawing {
  svg: string;
  width: number;
  height: number;
}

let loading: Promise<Mermaid> | undefined;

async function loadMermaid(): Promise<Mermaid> {
  const [{ createMermaid }, { flowchart }] = await Promise.all([
    import('mermaid/slim'),
    import('@mermaid-js/diagram-flowchart'),
  ]);
  const mermaid = createMermaid();
  mermaid.initialize({ securityLevel: 'strict', maxEdges: 2 * LIMITS.nodes, maxTextSize: 4000 * LIMITS.nodes });
  await mermaid.registerPlugins([flowchart]);
  return mermaid;
}

export async function draw(source: string): Promise<Drawing> {
  loading ??= loadMermaid().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  const { svg, width, height } = await (await loading).render('cluster-diagram', source);
  return { svg, width, height };
}
