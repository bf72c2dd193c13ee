import { containerExited } from '../kubelet/containers';
import type { Kubelet } from '../kubelet/context';
import { hookExited } from '../kubelet/hooks';
import { processSetting } from './container-machine';
import { probeExited } from '../kubelet/probes';
import type { TaskHost } from '../scripts/scripts';

/** Connects running scripts to the containers that they belong to. */
export function taskHost(getKubelet: () => Kubelet): TaskHost {
  return {
    setting(key, role) {
      const kubelet = getKubelet();
      const container = kubelet.runs.running(key);
      if (!container) throw new Error(`container ${key} is not running`);
      const setting = processSetting(kubelet, container);
      if (role !== 'main' || !container.spec.stdin) return setting;
      // Input stays open, for somebody who may attach.
      const { reader, writer } = kubelet.kernel.pipe();
      writer.hold?.();
      return { ...setting, stdin: reader };
    },

    log(key, lines) {
      const { logs, runs } = getKubelet();
      const container = runs.running(key);
      if (container) logs.append(container.run, container.spec.name, container.instance.id, lines);
    },

    exited(key, role, code, output) {
      const kubelet = getKubelet();
      const container = kubelet.runs.running(key);
      if (!container) return;
      if (role === 'main') containerExited(kubelet, container, code);
      else if (role === 'postStart' || role === 'preStop') hookExited(kubelet, container, role, code, output);
      else probeExited(kubelet, container, role, code, output);
    },
  };
}
