import type { Command } from '../command';
import { connect } from '../connection';
import { isReportable, KubectlError } from '../errors';
import { toYaml } from '../printers/yaml';

const RELEASE = { major: '1', minor: '34' };
const BUILD = {
  gitVersion: 'v1.34.3',
  gitCommit: 'df11db1c0f08fab3c0baee1e5ce6efbf816af7f1',
  gitTreeState: 'archive',
  buildDate: '2025-12-11T01:14:52Z',
  goVersion: 'go1.25.5',
  compiler: 'gc',
  platform: 'linux/amd64',
};
const KUSTOMIZE_VERSION = 'v5.7.1';

export const SERVER_VERSION = {
  ...RELEASE,
  emulationMajor: '1',
  emulationMinor: '34',
  minCompatibilityMajor: '1',
  minCompatibilityMinor: '33',
  ...BUILD,
  buildDate: '2025-12-11T01:26:27Z',
};

export const version: Command = {
  path: 'version',
  flags: ['client', 'output'],
  run(call) {
    const { args, flags, proc } = call;
    const format = flags.string('output');
    if (args.length > 0) throw new KubectlError(`extra arguments: [${args.join(' ')}]`);
    if (!['', 'yaml', 'json'].includes(format)) throw new KubectlError("--output must be 'yaml' or 'json'");

    let failure: Error | undefined;
    try {
      if (!flags.bool('client')) connect(call);
    } catch (error) {
      if (!isReportable(error)) throw error;
      failure = error;
    }
    const serverVersion = flags.bool('client') || failure ? undefined : SERVER_VERSION;
    const versions = { clientVersion: { ...RELEASE, ...BUILD }, kustomizeVersion: KUSTOMIZE_VERSION, serverVersion };
    if (format === 'yaml') proc.stdout.write(`${toYaml(versions)}\n`);
    else if (format === 'json') proc.stdout.write(`${JSON.stringify(versions, null, 2)}\n`);
    else {
      proc.stdout.write(`Client Version: ${BUILD.gitVersion}\nKustomize Version: ${KUSTOMIZE_VERSION}\n`);
      if (serverVersion) proc.stdout.write(`Server Version: ${serverVersion.gitVersion}\n`);
    }
    if (failure) throw failure;
  },
};
