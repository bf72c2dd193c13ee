// The kubelet's configuration file, and the settings that the lab takes from it.

import { isObject, type Json } from '../../../base/json';
import { YamlError, YamlLimitError } from '../../../base/yaml/cursor';
import { yamlToJson } from '../../../base/yaml/values';
import { resolvePath } from '../../../sh/files';
import type { KubeletSettings, MachineState } from './state';

export const CONFIG_PATH = '/var/lib/kubelet/config.yaml';
export const MANIFESTS = '/etc/kubernetes/manifests';
const API_VERSION = 'kubelet.config.k8s.io/v1beta1';

/** kind's, but for `evictionHard` and `verbosity`, which say what the lab's kubelet does. */
export function installedConfig({ reports }: MachineState): string {
  const pods = reports?.capacity.pods;
  return `apiVersion: ${API_VERSION}
authentication:
  anonymous:
    enabled: false
  webhook:
    cacheTTL: 0s
    enabled: true
  x509:
    clientCAFile: /etc/kubernetes/pki/ca.crt
authorization:
  mode: Webhook
  webhook:
    cacheAuthorizedTTL: 0s
    cacheUnauthorizedTTL: 0s
cgroupDriver: systemd
cgroupRoot: /kubelet
clusterDNS:
- 10.96.0.10
clusterDomain: cluster.local
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cpuManagerReconcilePeriod: 0s
crashLoopBackOff: {}
evictionHard:
  memory.available: 100Mi
  nodefs.available: 10%
  pid.available: 1k
evictionPressureTransitionPeriod: 0s
failSwapOn: false
fileCheckFrequency: 0s
healthzBindAddress: 127.0.0.1
healthzPort: 10248
httpCheckFrequency: 0s
imageGCHighThresholdPercent: 100
imageMaximumGCAge: 0s
imageMinimumGCAge: 0s
kind: KubeletConfiguration
logging:
  flushFrequency: 0
  options:
    json:
      infoBufferSize: "0"
    text:
      infoBufferSize: "0"
  verbosity: 2
${pods ? `maxPods: ${pods}\n` : ''}memorySwap: {}
nodeStatusReportFrequency: 0s
nodeStatusUpdateFrequency: 0s
rotateCertificates: true
runtimeRequestTimeout: 0s
shutdownGracePeriod: 0s
shutdownGracePeriodCriticalPods: 0s
staticPodPath: ${MANIFESTS}
streamingConnectionIdleTimeout: 0s
syncFrequency: 0s
volumeStatsAggPeriod: 0s
`;
}

/** What the running kubelet read as it started. */
export function settingsOf({ settings }: Pick<MachineState, 'settings'>): KubeletSettings {
  return settings ?? { staticPodPath: MANIFESTS, verbosity: 2 };
}

/** The kubelet's words for why it cannot start. */
export class KubeletConfigError extends Error {}

const unloadable = (why: string): Error =>
  new KubeletConfigError(
    `failed to load kubelet config file, path: ${CONFIG_PATH}, error: failed to load Kubelet config file ${CONFIG_PATH}, error ${why}`,
  );
const undecodable = (why: string): Error => unloadable(`failed to decode: ${why}`);

export function decodeConfig(text: string): Record<string, Json> {
  if (text === '') throw unloadable(`kubelet config file "${CONFIG_PATH}" was empty`);
  let config: Json;
  try {
    config = yamlToJson(text.replaceAll('\r\n', '\n'));
  } catch (error) {
    throw error instanceof YamlError || error instanceof YamlLimitError ? undecodable(error.message) : error;
  }
  if (!isObject(config) || !config.kind) throw undecodable(`Object 'Kind' is missing in '${text}'`);
  if (!config.apiVersion) throw undecodable(`Object 'apiVersion' is missing in '${text}'`);
  if (config.kind !== 'KubeletConfiguration' || config.apiVersion !== API_VERSION)
    throw undecodable(
      `no kind ${JSON.stringify(config.kind)} is registered for version ${JSON.stringify(config.apiVersion)} in scheme "pkg/kubelet/apis/config/scheme/scheme.go:33"`,
    );
  return config as Record<string, Json>;
}

function mistyped(value: Json, field: string, type: string): Error {
  const found = Array.isArray(value) ? 'array' : (typeof value).replace('boolean', 'bool');
  return undecodable(`json: cannot unmarshal ${found} into Go struct field ${field} of type ${type}`);
}

export function parseSettings(text: string): KubeletSettings {
  const config = decodeConfig(text);
  const [maxPods, path] = [config.maxPods ?? 0, config.staticPodPath ?? ''];
  const verbosity = isObject(config.logging) ? config.logging.verbosity : 0;
  if (typeof maxPods !== 'number' || maxPods !== (maxPods | 0))
    throw mistyped(maxPods, 'KubeletConfiguration.maxPods', 'int32');
  if (typeof path !== 'string') throw mistyped(path, 'KubeletConfiguration.staticPodPath', 'string');
  if (maxPods < 0)
    throw new KubeletConfigError(
      `failed to validate kubelet configuration, error: invalid configuration: maxPods (--max-pods) ${maxPods} must not be a negative number, path: &TypeMeta{Kind:,APIVersion:,}`,
    );
  return {
    maxPods: maxPods || 110,
    staticPodPath: path && resolvePath('/var/lib/kubelet', path),
    verbosity: Number.isInteger(verbosity) ? Number(verbosity) : 0,
  };
}
