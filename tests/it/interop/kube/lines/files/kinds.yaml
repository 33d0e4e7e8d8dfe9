{apiVersion: v1, kind: ServiceAccount, metadata: {name: k}, automountServiceAccountToken: false}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: k}, spec: {schedule: "@yearly", startingDeadlineSeconds: 5,
  jobTemplate: {spec: {parallelism: 2, activeDeadlineSeconds: 9, template: {spec: {restartPolicy: Never, containers:
  [{name: a, image: b}]}}}}}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: k}, spec: {ingressClassName: nginx, tls: [{hosts:
  [a.com, b.com], secretName: s}, {hosts: [c.com]}], rules: [{host: a.com, http: {paths: [{path: /x, pathType: Prefix,
  backend: {service: {name: web, port: {number: 80}}}}]}}, {http: {paths: [{path: /, pathType: Prefix, backend:
  {service: {name: nope, port: {name: http}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: k}, spec: {podSelector: {}, policyTypes:
  [Ingress, Egress], ingress: [{ports: [{port: 80}, {port: 90, endPort: 99}], from: [{podSelector: {matchLabels: {a:
  b}}, namespaceSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]}, {}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: k}, spec: {accessModes: [ReadWriteOnce], resources:
  {requests: {storage: 1Gi}}, storageClassName: none}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: SPACE, labels: {test: SPACE}}, spec: {accessModes:
  [ReadWriteMany], capacity: {storage: 1Gi}, storageClassName: other, csi: {driver: a.b, volumeHandle: h,
  volumeAttributes: {a: b}}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In,
  values: [b, c]}]}]}}}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: SPACE, labels: {test: SPACE}}, provisioner:
  a.b/c, parameters: {a: b}, volumeBindingMode: WaitForFirstConsumer}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: SPACE, labels: {test: SPACE}}, value: 3,
  description: hi}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: k}, rules: [{apiGroups: ["", apps], resources:
  [pods, deployments/scale], verbs: [get, list]}, {apiGroups: [""], resources: [pods], verbs: [watch]}, {apiGroups:
  [""], resources: [secrets], verbs: [get], resourceNames: [a, b]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: k}, roleRef: {kind: Role, name: k},
  subjects: [{kind: User, name: u}, {kind: ServiceAccount, name: s, namespace: "n"}]}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: k}, spec: {hard: {secrets: "20", services: "10"}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: k}, spec: {limits: [{type: Container, max: {cpu: "2"}, default:
  {memory: 1Gi}}]}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: k}, spec: {minAvailable: 1, selector:
  {matchLabels: {app: none}}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: k}, spec: {maxReplicas: 3,
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: none}, metrics: [{type: Resource, resource: {name:
  cpu, target: {type: Utilization, averageUtilization: 50}}}, {type: Pods, pods: {metric: {name: q}, target: {type:
  AverageValue, averageValue: "5"}}}]}}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: k}, subsets: [{addresses: [{ip: 10.0.0.1}], ports: [{port: 80}]}]}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: k}, addressType: IPv4, ports: [{name: a, port:
  80}], endpoints: [{addresses: [10.0.0.1], conditions: {ready: true}, targetRef: {kind: Pod, name: p}}]}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: k}, spec: {replicas: 0, selector: {matchLabels: {app: s}},
  template: {metadata: {labels: {app: s}}, spec: {containers: [{name: a, image: b}], volumes: [{name: a, emptyDir:
  {}}, {name: b, configMap: {name: c}}, {name: c, secret: {secretName: s}}, {name: d, persistentVolumeClaim:
  {claimName: k}}, {name: e, hostPath: {path: /x}}, {name: f, projected: {sources: [{serviceAccountToken: {path: t}},
  {configMap: {name: c}}, {secret: {name: s}}, {downwardAPI: {}}]}}]}}, volumeClaimTemplates: [{metadata: {name: v},
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: k}, spec: {selector: {matchLabels: {app: d}}, template:
  {metadata: {labels: {app: d}}, spec: {nodeSelector: {"no": where}, containers: [{name: a, image: b}]}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: k}, spec: {suspend: true, template: {spec: {restartPolicy: Never,
  containers: [{name: a, image: b}]}}}}
