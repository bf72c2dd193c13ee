import { expect, test } from './support/test';

const FILE = `cat > needy.yaml <<'EOF'
apiVersion: net.example.com/v1
kind: NetworkPolicy
metadata: {name: custom}
spec: {order: 1}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: needy, namespace: logging}
spec:
  selector: {matchLabels: {app: needy}}
  template:
    metadata: {labels: {app: needy}}
    spec:
      serviceAccountName: reader
      containers:
        - name: main
          image: ghcr.io/vendor/agent:1
          env: [{name: KEY, valueFrom: {secretKeyRef: {name: keys, key: api-key}}}]
EOF`;

test('what a manifest lacks is created with one press, in the terminal and in the editor', async ({ lab }) => {
  const { editor, terminal } = lab;
  await lab.open('playground');
  await terminal.run(FILE);
  // The schema's errors would come first, so it has none for the custom object.
  const advice = editor.region.getByRole('button', { name: /^Line 8: The cluster lacks the namespace logging/ });
  await expect(advice).toBeVisible();

  await lab.apply();
  await terminal.outputOf(() => terminal.log.getByRole('button', { name: 'Run' }).click());
  await expect(lab.diagram.picture).toContainText('ready 2');
  await expect(advice).toBeHidden();

  await terminal.run('kubectl delete secret keys -n logging');
  const created = await terminal.outputOf(() => editor.region.getByRole('button', { name: 'Create' }).click());
  expect(created).toContain('secret/keys created');
});
