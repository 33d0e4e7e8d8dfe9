echo certificate >ca.crt; echo key >me.key; mkdir -p sub

# Each line changes `own`, and kubectl reads what became of it.
k --kubeconfig=own config set-cluster a.b --server=https://a:1 --certificate-authority=ca.crt --tls-server-name=x; shown own
k --kubeconfig=own config set-cluster a.b --server=https://a:2 --certificate-authority=ca.crt --embed-certs; shown own
k --kubeconfig=own config set-cluster a.b --insecure-skip-tls-verify --proxy-url=socks5://p:1; shown own
k --kubeconfig=own config set-cluster a.b --insecure-skip-tls-verify=false; shown own
k --kubeconfig=own config set-cluster a.b --insecure-skip-tls-verify --certificate-authority=ca.crt #2 at the same time
k --kubeconfig=own config set-cluster empty; k --kubeconfig=own config get-clusters | sort
k --kubeconfig=own config set-credentials 007 --username=me --password=0123; shown own
k --kubeconfig=own config set-credentials 007 --token=yes --client-certificate=ca.crt --client-key=me.key; shown own
k --kubeconfig=own config set-credentials 007 --client-key=me.key --embed-certs; shown own
k --kubeconfig=own config set-credentials 007 --embed-certs #2 to embed
k --kubeconfig=own config set-credentials p --exec-command=login --exec-api-version=client.authentication.k8s.io/v1beta1 --exec-arg=a,b --exec-arg=--c=d --exec-env=A=1; shown own
k --kubeconfig=own config set-credentials p --exec-env=A- --exec-env=B=2 --exec-interactive-mode=Never --exec-provide-cluster-info; shown own
k --kubeconfig=own config get-users
k --kubeconfig=own config set-context one --cluster=a.b --user=007; k --kubeconfig=own config set current-context one; shown own
k --kubeconfig=own config rename-context one two; shown own
k --kubeconfig=own config rename-context one three #1 cannot rename
k --kubeconfig=own config set contexts.two.namespace 2024; k --kubeconfig=own config set clusters.a.b.insecure-skip-tls-verify true; shown own
k --kubeconfig=own config set users.007.client-key-data raw --set-raw-bytes; shown own
k --kubeconfig=own config unset contexts.two.namespace; k --kubeconfig=own config unset users.p; shown own
k --kubeconfig=own config delete-context two #0 this removed your active context
k --kubeconfig=own config delete-context two #1 cannot delete context two, not in
k --kubeconfig=own config delete-cluster empty; k --kubeconfig=own config delete-user 007; k --kubeconfig=own config unset current-context; shown own
k --kubeconfig=sub/own config set-cluster c --certificate-authority=ca.crt; shown sub/own | sed "s|$PWD||"
KUBECONFIG=sub/own:own k config set-cluster a.b --server=https://a:3; shown own
