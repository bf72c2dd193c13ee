import { shellProgram } from './shell/program';
import { test } from './text/test';
import { cmp, diff } from './tools/diff';
import { FILE_TOOLS } from './tools/files';
import { FILTER_TOOLS } from './tools/filters';
import { ls } from './tools/ls';
import { MACHINE_TOOLS } from './tools/machine';
import { PROCESS_TOOLS } from './tools/processes';
import { SORT_TOOLS } from './tools/sort';
import { TEXT_TOOLS } from './tools/text';
import { argsOf, placeholder, print } from './tools/tool';
import type { Machine, Program } from './types';

type Flavor = Machine['flavor'];

const LACKED_EVERYWHERE =
  'chgrp chroot dd dmesg gunzip gzip install mkfifo mknod mountpoint nsenter shuf split stty sysctl tar umount';

/** What each kind of machine really lacks, and what it has that the lab does not simulate. */
const DIFFERENCES: Record<Flavor, { absent: string; lacked: string }> = {
  bash: { absent: 'ash', lacked: 'top' },
  dash: { absent: 'ash jq column envsubst tree watch less killall', lacked: 'apt apt-get dpkg perl' },
  busybox: {
    absent: 'bash dash jq column envsubst join',
    lacked:
      'arp bc hexdump httpd ifconfig ip iostat lsmod lsof modprobe nc netstat nslookup ping route telnet top traceroute vi xxd',
  },
};

const testProgram: Program = (proc) => {
  const { fs, cwd, machine, stdin, stdout, stderr } = proc;
  const isTerminal = (fd: number): boolean => [stdin, stdout, stderr][fd]?.isTerminal ?? false;
  const context = { fs, cwd, flavor: machine.flavor, isTerminal, isSet: (name: string) => proc.env.has(name) };
  return test(context, proc.argv[0] ?? '', argsOf(proc));
};

/** The shell and the usual tools of a machine. The map is the caller's to add to. */
export function standardPrograms(flavor: Flavor): Map<string, Program> {
  const { absent, lacked } = DIFFERENCES[flavor];
  const programs = new Map<string, Program>(
    Object.entries({
      ...FILTER_TOOLS,
      ...SORT_TOOLS,
      ...TEXT_TOOLS,
      ...FILE_TOOLS,
      ...PROCESS_TOOLS,
      ...MACHINE_TOOLS,
      cmp,
      diff,
      // Large and seldom used, so it is not part of the first download.
      jq: async (proc) => (await import('./tools/jq')).jq(proc),
      ls,
    }),
  );
  for (const name of ['sh', 'ash', 'dash', 'bash']) programs.set(name, shellProgram);
  for (const name of ['test', '[']) programs.set(name, testProgram);
  programs.set('pwd', (proc) => print(proc, `${proc.cwd}\n`));
  for (const name of absent.split(' ')) programs.delete(name);
  for (const name of `${LACKED_EVERYWHERE} ${lacked}`.split(' ')) programs.set(name, placeholder());
  return programs;
}
