import { print } from '../sh/tools/tool';
import type { Program } from '../sh/types';

/** Short and narrow, since the terminal may be a few lines high or on a phone. */
const HELP = `Type a command and press Enter. Try these:
  kubectl get nodes    list the machines
  kubectl get pods -A  list all Pods
  kubectl get ds -A    list all DaemonSets
  lab node add         add a machine
  lab preview -f FILE  see what Apply would do
  ls, cat FILE         look at your files
  clear                empty this terminal
k is short for kubectl. More: kubectl --help
Tab completes a word. Ctrl-C stops a command.
Pipes, grep, jq, watch and docker exec work too.
`;

export const help: Program = (proc) => print(proc, HELP);
