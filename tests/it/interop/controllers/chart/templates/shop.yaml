apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  type: LoadBalancer
  selector: {app: web}
  ports: [{port: 80}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop-web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: "{{ .Values.image }}"}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: shop-db}
spec:
  replicas: 2
  serviceName: shop
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: app, image: "{{ .Values.image }}", volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: shop-seed}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: seed, image: "seed:1"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: shop-migrate
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,pre-rollback,pre-delete
spec:
  template:
    spec:
      restartPolicy: OnFailure
      containers: [{name: migrate, image: "{{ .Values.image }}"}]
