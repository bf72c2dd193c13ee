// What to do in place of a program, or a part of one, that the lab lacks. Reach it through `noteAlternative`.

import type { Alternative } from './instead';

const program = (names: string): RegExp => new RegExp(`^(${names.replaceAll(' ', '|')}) is not`);

export const ALTERNATIVES: Alternative[] = [
  [
    program('helm'),
    'Run `helm template NAME CHART` on your own computer. Paste what it prints into a file in the editor, and press Apply.',
  ],
  [
    program('kustomize'),
    'kubectl has it built in: `kubectl kustomize DIR` builds, and `kubectl apply -k DIR` applies.',
  ],
  [program('scp'), 'The nodes are containers. `docker exec NODE cat PATH > FILE` copies a file from one.'],
  [
    program('git'),
    'Paste a file into the editor, or use Add from your computer in its menu. Undo takes a change back.',
  ],
  [program('k9s'), 'The diagram shows the cluster live, and so does `watch kubectl get pods -o wide`.'],
  [program('stern'), '`kubectl logs -f -l KEY=VALUE --prefix` follows the logs of several Pods.'],
  [program('tmux'), 'End a command with `&` to keep it running while you type others.'],
  [program('etcdctl'), '`kubectl get KIND NAME -o yaml` shows an object as it is stored.'],
  [program('podman'), 'The nodes are Docker containers: `docker ps` lists them.'],
  [program('aws az gcloud terraform'), 'A kind cluster is already running. `lab node add` gives it more nodes.'],
  [program('python python3 perl node'), 'For text there are awk, sed and grep, and on the workstation jq.'],
  [program('zsh'), 'The shell here is bash.'],
  [program('bc'), 'Use `$((1 + 2))`, or awk for fractions.'],
  [program('openssl'), 'There are base64 and sha256sum.'],
  [program('xxd hexdump'), '`od -c` shows the bytes of a file.'],
  [
    program('top htop'),
    '`ps` lists the processes here, and `kubectl top pod` and `kubectl top node` show what is used.',
  ],
  [
    program('apk apt apt-get brew dpkg npm pip snap yum'),
    'Nothing can be installed. On the workstation, `help` lists what there is. In a Pod, the busybox image has wget and nc.',
  ],
  [program('ip ifconfig route arp'), '`kubectl get pods -o wide` and `kubectl get nodes -o wide` show the addresses.'],
  [program('iptables'), '`kubectl get endpointslices` shows the Pods that each Service leads to.'],
  [program('netstat lsof'), 'To see whether a port is open, run `nc -z HOST PORT` in a busybox Pod.'],
  [
    program('ping telnet traceroute nslookup'),
    'In a busybox Pod, `nc -z HOST PORT` and `wget -qO- URL` look a name up and connect to it.',
  ],
  [/^\/dev\/tcp|: \/dev\/tcp/, 'In a busybox Pod, `nc -z HOST PORT` tries a port.'],
  [program('chroot nsenter'), 'For a shell on the node, run `docker exec -it NODE bash` on the workstation.'],
  [program('ctr'), '`crictl ps`, `crictl pods` and `crictl images` ask the same runtime.'],
  [program('kubeadm'), 'On the workstation, `lab node add` joins a node, and `lab node remove` takes one away.'],
  [program('kubelet'), 'The kubelet runs as a service: `systemctl status kubelet`.'],
  [program('kubectl'), 'Run kubectl on the workstation. `exit` leaves this shell.'],
  [program('dmesg'), '`kubectl describe pod` shows a container that was OOMKilled, and `kubectl events` the rest.'],
  [program('sysctl'), 'Kernel settings belong to a node: `docker exec NODE sysctl NAME`.'],
  [program('vi'), 'Write the file with `cat > FILE <<EOF`, or change it with `sed -i`.'],
  [
    program('tar gzip gunzip'),
    '`cp -r` copies a directory, `kubectl cp` copies one from or to a Pod, and the editor’s menu uploads and downloads files.',
  ],
  [program('install'), 'Use `cp`, and then `chmod`.'],
  [program('dd'), '`head -c BYTES` copies the start of a file.'],
  [program('split'), '`head`, `tail` and `sed -n FIRST,LASTp` print parts of a file.'],
  [program('mountpoint'), '`mount` lists what is mounted.'],
  [/^jq: (foreach|label) /, '`reduce`, `limit` and `first` work.'],
  [/^uniq: an output file|^sort: an output file/, 'Send the output to a file with `>`.'],
  [/running a command from this tool/, 'Pipe the output into `xargs` or `while read`.'],
  [/^systemctl: /, 'The kubelet is the service to ask about: `systemctl status kubelet`.'],
  [/^journalctl: /, '`journalctl -u kubelet` prints the kubelet’s lines, and grep can pick from them.'],
  [/^crictl: /, 'The lab’s crictl knows ps, pods, logs and images. `kubectl describe pod` tells the rest.'],
  [/^docker: the filter /, '`--filter name=TEXT` works, and so does a pipe into grep.'],
  [
    /^docker: (the format|\{\{)/,
    'A format may use .ID, .Image, .Command, .RunningFor, .Status, .State, .Ports and .Names.',
  ],
];
