import type { Distribution } from '../machine/distributions';
import type { MachineStats } from '../machine/stats';
import { nodeMetrics } from './node-metrics';

export interface Startup {
  tag: string;
  /** In RFC 3339, with milliseconds. */
  time: string;
  port: number;
}

/** The program that an image is made for. The lab does not run it, but acts out this description. */
export interface Daemon {
  /** The names that it may be started by. */
  programs: string[];
  millicores: number;
  mebibytes: number;
  logs?: (startup: Startup) => string[];
  ports?: number[];
  /** A flag whose value ends in the port, in place of the usual ones. */
  portFlag?: string;
  /** Its configuration decides the ports, so those that the container declares are taken to be open too. */
  configurable?: boolean;
  routes?: Record<string, string | ((stats: MachineStats) => string)>;
  /** A directory that it serves. */
  root?: string;
}

export interface Image {
  bytes: number;
  /** Any tag exists if this is left out. */
  tags?: RegExp;
  /** Without one, it has no shell and no tools. */
  base?: Distribution;
  curl?: boolean;
  bash?: boolean;
  /** Root if left out. `name` is set if the image gives its user by name, which runAsNonRoot cannot verify. */
  user?: { uid: number; name?: string };
  /** Its user is not known, so it is trusted to satisfy runAsNonRoot. */
  mayBeNonRoot?: boolean;
  entrypoint?: string[];
  cmd?: string[];
  files?: Record<string, string>;
  daemon?: Daemon;
  unknown?: boolean;
}

const VERSIONS = /^(latest|master|main|stable|edge|v?\d+(\.\d+){0,2}([-_][\w.-]+)?)$/;

const klog = ({ time }: Startup, source: string, text: string): string =>
  `I${time.slice(5, 7)}${time.slice(8, 10)} ${time.slice(11, 23)}000       1 ${source}] ${text}`;
const slashed = (time: string): string => time.slice(0, 19).replaceAll('-', '/').replace('T', ' ');

function service(program: string, bytes: number, daemon: Omit<Daemon, 'programs'>, image: Partial<Image> = {}): Image {
  const programs = [program, ...(image.entrypoint?.slice(0, 1) ?? [])];
  return { bytes, tags: VERSIONS, entrypoint: [program], daemon: { programs, ...daemon }, ...image };
}

function component(program: string, bytes: number, millicores: number, mebibytes: number, port: number): Image {
  return service(program, bytes, {
    millicores,
    mebibytes,
    ports: [port],
    routes: { '/healthz': 'ok', '/livez': 'ok', '/readyz': 'ok' },
    logs: (startup) => [klog(startup, 'server.go:150', `"Version info" version="${startup.tag}"`)],
  });
}

const NGINX_PAGE = `<!DOCTYPE html>
<html>
<head>
<title>Welcome to nginx!</title>
</head>
<body>
<h1>Welcome to nginx!</h1>
</body>
</html>
`;

function nginx(base: Distribution, port: number, extra: Partial<Image> = {}): Image {
  return {
    bytes: base === 'alpine' ? 22_641_930 : 59_795_293,
    tags: /^(latest|(stable|mainline|1(\.([12]?\d)(\.\d\d?)?)?)(-(alpine|perl|otel|bookworm|trixie)[\w.-]*)?|(alpine|perl|bookworm|trixie)[\w.-]*)$/,
    base,
    curl: true,
    cmd: ['nginx', '-g', 'daemon off;'],
    files: {
      '/usr/share/nginx/html/index.html': NGINX_PAGE,
      '/etc/nginx/nginx.conf': 'include /etc/nginx/conf.d/*.conf;\n',
    },
    daemon: {
      programs: ['nginx', 'docker-entrypoint.sh'],
      millicores: 0.2,
      mebibytes: 3,
      ports: [port],
      root: '/usr/share/nginx/html',
      logs: ({ time }) => [
        '/docker-entrypoint.sh: Configuration complete; ready for start up',
        `${slashed(time)} [notice] 1#1: using the "epoll" event method`,
        `${slashed(time)} [notice] 1#1: start worker processes`,
      ],
    },
    ...extra,
  };
}

const ALPINE: Image = {
  bytes: 3_813_273,
  tags: /^(latest|edge|3(\.(1?\d|2[0-3])(\.\d\d?)?)?)$/,
  base: 'alpine',
  cmd: ['/bin/sh'],
};

/** The first whose pattern matches `repository:tag` describes the image, whatever its registry. */
export const DESCRIPTIONS: [RegExp, Image][] = [
  [
    /^(docker\/)?library\/busybox:/,
    {
      bytes: 2_217_006,
      tags: /^((latest|stable|1|1\.(2[4-9]|3[0-7])(\.[0-4])?)(-(glibc|musl|uclibc))?|glibc|musl|uclibc)$/,
      base: 'busybox',
      cmd: ['sh'],
    },
  ],
  [/library\/alpine:/, ALPINE],
  [
    /library\/debian:/,
    {
      bytes: 48_491_042,
      tags: /^(latest|stable|stretch|buster|bullseye|bookworm|trixie|(9|1[0-3])(\.\d+)?)(-\d{8})?(-slim)?$/,
      base: 'debian',
      cmd: ['bash'],
    },
  ],
  [
    /library\/ubuntu:/,
    {
      bytes: 29_734_012,
      tags: /^(latest|(xenial|bionic|focal|jammy|noble)(-\d{8}(\.\d)?)?|(1[68]|2[0-5])\.(04|10))$/,
      base: 'ubuntu',
      cmd: ['/bin/bash'],
    },
  ],
  [
    /^curlimages\/curl:/,
    { ...ALPINE, tags: VERSIONS, curl: true, user: { uid: 100, name: 'curl_user' }, cmd: ['curl'] },
  ],
  [/^nicolaka\/netshoot:/, { ...ALPINE, bytes: 207_892_420, tags: VERSIONS, curl: true, bash: true, cmd: ['bash'] }],
  [/library\/nginx:.*alpine/, nginx('alpine', 80)],
  [/library\/nginx:/, nginx('debian', 80)],
  [/^nginxinc\/nginx-unprivileged:/, nginx('debian', 8080, { user: { uid: 101 } })],
  [
    /^(google_containers\/)?pause:/,
    service('pause', 320_368, { millicores: 0, mebibytes: 0.2 }, { user: { uid: 65535 } }),
  ],
  [
    /^polinux\/stress:/,
    service(
      'stress',
      4_041_495,
      { millicores: 1, mebibytes: 1 },
      { base: 'alpine', entrypoint: undefined, cmd: ['/bin/sh'] },
    ),
  ],
  [
    /^prom(etheus)?\/node-exporter:/,
    service(
      'node_exporter',
      12_955_907,
      {
        millicores: 2,
        mebibytes: 9,
        ports: [9100],
        portFlag: '--web.listen-address',
        routes: {
          '/': '<html><body><h1>Node Exporter</h1><a href="/metrics">Metrics</a></body></html>\n',
          '/metrics': nodeMetrics,
        },
        logs: ({ time, tag, port }) => [
          `time=${time} level=INFO source=node_exporter.go:216 msg="Starting node_exporter" version="(version=${tag.replace(/^v/, '')})"`,
          `time=${time} level=INFO source=tls_config.go:347 msg="Listening on" address=[::]:${port}`,
          `time=${time} level=INFO source=tls_config.go:350 msg="TLS is disabled." http2=false address=[::]:${port}`,
        ],
      },
      { base: 'busybox', user: { uid: 65534, name: 'nobody' } },
    ),
  ],
  [
    /^grafana\/promtail:/,
    service(
      'promtail',
      77_532_880,
      {
        millicores: 12,
        mebibytes: 38,
        ports: [3101, 9080],
        configurable: true,
        routes: { '/ready': 'Ready', '/metrics': 'promtail_files_active_total 4\n' },
        logs: ({ time, tag }) => [
          `level=info ts=${time} caller=server.go:368 msg="server listening on addresses" http=[::]:3101 grpc=[::]:9095`,
          `level=info ts=${time} caller=main.go:173 msg="Starting Promtail" version="(version=${tag})"`,
        ],
      },
      { base: 'ubuntu' },
    ),
  ],
  [
    /^fluent\/fluent-bit:(?!.*debug)/,
    service('fluent-bit', 46_812_337, {
      millicores: 4,
      mebibytes: 12,
      ports: [2020],
      configurable: true,
      routes: { '/': '{"fluent-bit":{"edition":"Community"}}', '/api/v1/health': 'ok\n' },
      logs: ({ time, tag }) => [`Fluent Bit v${tag}`, `[${slashed(time)}] [ info] [sp] stream processor started`],
    }),
  ],
  [
    /^(library\/fluentd|fluent\/fluentd[\w-]*|fluentd_elasticsearch\/fluentd):/,
    service(
      'fluentd',
      118_406_752,
      {
        millicores: 8,
        mebibytes: 74,
        ports: [24224],
        configurable: true,
        logs: ({ time }) =>
          ['parsing config file is succeeded', '#0 fluentd worker is now running worker=0'].map(
            (text) => `${time.slice(0, 19).replace('T', ' ')} +0000 [info]: ${text}`,
          ),
      },
      { base: 'debian' },
    ),
  ],
  [
    /^kube-proxy:/,
    service('kube-proxy', 73_145_241, {
      millicores: 1,
      mebibytes: 15,
      ports: [10249, 10256],
      routes: { '/healthz': 'ok', '/livez': 'ok', '/proxyMode': 'iptables' },
      logs: (startup) => [
        klog(startup, 'server_linux.go:53', '"Using iptables proxy"'),
        klog(startup, 'server.go:527', `"Version info" version="${startup.tag}"`),
        klog(startup, 'shared_informer.go:356', '"Caches are synced" controller="service config"'),
      ],
    }),
  ],
  [
    /^kindest\/kindnetd:/,
    service('kindnetd', 44_375_501, {
      millicores: 1,
      mebibytes: 11,
      logs: (startup) => [
        klog(startup, 'main.go:109', `connected to apiserver: https://10.96.0.1:443`),
        klog(startup, 'main.go:178', 'kindnetd IP family: "ipv4"'),
        klog(startup, 'main.go:301', 'handling current node'),
      ],
    }),
  ],
  [
    /^coredns\/coredns:/,
    service(
      'coredns',
      22_384_805,
      {
        millicores: 2,
        mebibytes: 14,
        ports: [53, 8080, 8181, 9153],
        routes: { '/health': 'OK', '/ready': 'OK' },
        logs: ({ tag }) => ['.:53', `CoreDNS-${tag.replace(/^v/, '')}`],
      },
      { user: { uid: 65532 } },
    ),
  ],
  [
    /^kindest\/local-path-provisioner:/,
    service('local-path-provisioner', 22_540_870, {
      millicores: 1,
      mebibytes: 8,
      logs: (startup) => [klog(startup, 'controller.go:824', '"Starting provisioner controller"')],
    }),
  ],
  [
    /^etcd:/,
    service('etcd', 22_871_747, {
      millicores: 21,
      mebibytes: 42,
      ports: [2379, 2381],
      routes: { '/livez': 'ok\n', '/readyz': 'ok\n' },
      logs: ({ time }) => [`{"level":"info","ts":"${time}","msg":"ready to serve client requests"}`],
    }),
  ],
  [/^kube-apiserver:/, component('kube-apiserver', 89_050_097, 44, 236, 6443)],
  [/^kube-controller-manager:/, component('kube-controller-manager', 76_004_183, 14, 52, 10257)],
  [/^kube-scheduler:/, component('kube-scheduler', 53_853_013, 7, 22, 10259)],
];

/** Docker's official images run as root, or as a user with a name, so none of them satisfies runAsNonRoot. */
export const UNKNOWN_OFFICIAL_IMAGE: Image = {
  bytes: 25_000_000,
  base: 'busybox',
  curl: true,
  bash: true,
  unknown: true,
  daemon: { programs: [], millicores: 1, mebibytes: 1, configurable: true },
};

export const UNKNOWN_IMAGE: Image = { ...UNKNOWN_OFFICIAL_IMAGE, mayBeNonRoot: true };
