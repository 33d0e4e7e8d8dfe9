# One file for both halves. Apply it with ALICE_PASSWORD set.
apiVersion: identity/v3
kind: Project
metadata:
  name: shop
spec:
  description: The web shop
---
apiVersion: identity/v3
kind: User
metadata:
  name: alice
spec:
  defaultProject: shop
  password:
    env: ALICE_PASSWORD
---
apiVersion: identity/v3
kind: RoleAssignment
spec:
  role: member
  user: alice
  project: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  owner: alice
