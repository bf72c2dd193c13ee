# What the lab's cluster runs beyond kind's own workloads. scripts/record-on-kind.sh applies it before each scenario.
{apiVersion: v1, kind: Namespace, metadata: {name: loki}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: monitoring}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: promtail, namespace: loki, labels: {app.kubernetes.io/name: promtail, app.kubernetes.io/instance: promtail}}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: promtail}}
  template:
    metadata: {labels: {app.kubernetes.io/name: promtail, app.kubernetes.io/instance: promtail}}
    spec:
      tolerations:
        - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
        - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
      containers:
        - {name: promtail, image: "docker.io/grafana/promtail:3.5.1"}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: kps-prometheus-node-exporter, namespace: monitoring, labels: {app.kubernetes.io/name: prometheus-node-exporter, app.kubernetes.io/instance: kps}}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: prometheus-node-exporter}}
  template:
    metadata: {labels: {app.kubernetes.io/name: prometheus-node-exporter, app.kubernetes.io/instance: kps}}
    spec:
      tolerations: [{operator: Exists, effect: NoSchedule}]
      hostNetwork: true
      nodeSelector: {kubernetes.io/os: linux}
      containers:
        - {name: node-exporter, image: "quay.io/prometheus/node-exporter:v1.9.1", ports: [{name: http-metrics, containerPort: 9100}]}
