import { Link, SHARED_DIRECTORY, type Directory } from './generated-files';

export type Distribution = 'busybox' | 'alpine' | 'debian' | 'ubuntu';

const RELEASES = {
  alpine: `NAME="Alpine Linux"
ID=alpine
VERSION_ID=3.22.2
PRETTY_NAME="Alpine Linux v3.22"
HOME_URL="https://alpinelinux.org/"
`,
  debian: `PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"
NAME="Debian GNU/Linux"
VERSION_ID="12"
VERSION="12 (bookworm)"
VERSION_CODENAME=bookworm
ID=debian
HOME_URL="https://www.debian.org/"
SUPPORT_URL="https://www.debian.org/support"
BUG_REPORT_URL="https://bugs.debian.org/"
`,
  ubuntu: `PRETTY_NAME="Ubuntu 24.04.3 LTS"
NAME="Ubuntu"
VERSION_ID="24.04"
VERSION="24.04.3 LTS (Noble Numbat)"
VERSION_CODENAME=noble
ID=ubuntu
ID_LIKE=debian
`,
};

const ACCOUNTS = {
  passwd: 'root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/home:/bin/false\n',
  group: 'root:x:0:\nnogroup:x:65534:\n',
};

/** The skeleton of a root file system. Programs are built in and have no files. */
export function distributionFiles(distribution: Distribution): Directory {
  const common = { bin: {}, home: {}, lib: {}, root: {}, tmp: SHARED_DIRECTORY };
  const usr = { bin: {}, lib: {}, local: { bin: {} }, sbin: {}, share: {} };
  if (distribution === 'busybox')
    return { ...common, etc: ACCOUNTS, usr: { bin: {}, sbin: {} }, var: { spool: {}, www: {} } };
  return {
    ...common,
    etc: { ...ACCOUNTS, 'os-release': RELEASES[distribution] },
    media: {},
    mnt: {},
    opt: {},
    run: {},
    sbin: {},
    srv: {},
    usr,
    var: { cache: {}, lib: {}, log: {}, tmp: SHARED_DIRECTORY },
  };
}

/** Where a kind node has writable file systems of their own, mounted on its root. */
export const NODE_MOUNT_POINTS = ['/dev', '/run', '/tmp', '/var'];

/** What kind's node image adds to Debian. */
export const NODE_IMAGE: Directory = {
  boot: {},
  etc: {
    cni: {
      'net.d': {
        '10-kindnet.conflist': '{ "cniVersion": "0.3.1", "name": "kindnet", "plugins": [{ "type": "ptp" }] }\n',
      },
    },
    containerd: { 'config.toml': 'version = 2\n' },
    debian_version: '12.12\n',
    kubernetes: { manifests: {}, pki: {} },
    localtime: 'UTC0\n',
    'resolv.conf': 'nameserver 172.18.0.1\noptions ndots:0\n',
    ssl: { certs: {} },
    udev: {},
  },
  lib: { modules: {}, udev: {} },
  opt: { cni: { bin: {} } },
  run: { containerd: { 'containerd.sock': '' }, systemd: {}, udev: {}, 'xtables.lock': '' },
  var: {
    lib: {
      containerd: {},
      kubelet: { 'device-plugins': {}, pki: {}, plugins: {}, plugins_registry: {}, 'pod-resources': {} },
    },
    run: new Link('/run'),
  },
};
