import { expect, it } from 'vitest';
import { asList, cloudObjects, PROVIDERS } from '../../src/import/samples';
import { lessonNamed, WorkerLab } from './worker-lab';

const lesson = lessonNamed('playground');
const dumpOf = (nodes: number) => JSON.stringify(asList(cloudObjects(PROVIDERS.aks, nodes, 0)));

it('an imported cluster opens again from a save, a shared file and a link, and still warns', async () => {
  const lab = await WorkerLab.open(lesson);
  await lab.call.readDump(dumpOf(1));
  expect(lab.state.imported).toBe(false);
  await lab.call.loadDump();
  expect(lab.state.diagram.daemonSet?.key).toBe('logging/agent');
  await expect(lab.call.bundle()).rejects.toThrow('cannot be rebuilt on kind');

  const link = (await lab.call.share({ withProgress: false, room: 8000 }))!.state;
  for (const work of [{ saved: await lab.call.save() }, { saved: await lab.call.shareAsFile() }, { link }]) {
    await lab.call.open({ lesson, ...work });
    expect(lab.state.imported).toBe(true);
    const printed = await lab.run(
      'kubectl rollout restart ds/agent -n logging; kubectl rollout status ds/agent -n logging',
    );
    expect(printed).toContain('successfully rolled out');
  }
});

it('a later dump calls off an earlier one, and one that is refused leaves nothing to load', async () => {
  const lab = await WorkerLab.open(lesson);
  const first = expect(lab.call.readDump(dumpOf(200))).rejects.toThrow('called off');
  await lab.call.readDump(dumpOf(2));
  await first;
  await expect(lab.call.readDump('NAME  STATUS\n')).rejects.toThrow('table');
  await expect(lab.call.loadDump()).rejects.toThrow('No cluster has been read');
  expect(lab.state.diagram.nodes).toHaveLength(3);
});
