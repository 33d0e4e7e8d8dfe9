//! kubectl's verbs, run through both cairn and kubectl against the real Kubernetes.

mod apply;
mod dashboard;
mod gaps;
mod kubeconfig;
mod lines;
mod reads;
mod scripts;
mod top;
mod writes;

use crate::support::{Run, Sandbox, lab};

/// A namespace of its own in the lab, made the sandbox's default.
struct Space {
    sandbox: Sandbox,
    name: String,
}

impl Space {
    fn new() -> Self {
        let (mut sandbox, name) = (Sandbox::new(), lab::unique("verbs"));
        sandbox.use_kubernetes_lab();
        sandbox
            .set("KUBECONFIG", sandbox.write("config", std::fs::read(&sandbox.env["KUBECONFIG"]).unwrap()).display());
        sandbox.set("NS", &name);
        sandbox.write("web.yaml", include_str!("../../../../examples/web.yaml"));
        let script = "kubectl create namespace $NS; kubectl config set-context --current --namespace $NS
            kubectl wait --for=create serviceaccount/default configmap/kube-root-ca.crt";
        sandbox.bash(script).ok();
        Self { sandbox, name }
    }

    /// Runs a script in which `k` is `tool`. The namespace's name reads `NS` in what it prints.
    fn run(&self, tool: &str, script: &str) -> Run {
        let run = self.sandbox.bash(&format!("k() {{ {tool} \"$@\"; }}\n{script}"));
        Run { stdout: run.stdout.replace(&self.name, "NS"), stderr: run.stderr.replace(&self.name, "NS"), ..run }
    }

    #[track_caller]
    fn ok(&self, script: &str) -> String {
        self.run("cairn", script).ok()
    }
}

impl Drop for Space {
    fn drop(&mut self) {
        self.sandbox.bash(
            "kubectl delete namespace,crd,node,pv,sc,pc,clusterrole,clusterrolebinding -l test=$NS --wait=false
            kubectl delete namespace $NS --wait=false",
        );
    }
}

/// How two runs differ, if they do: in output, in exit code, or in a server's refusal.
fn difference(line: &str, ours: &Run, theirs: &Run) -> Option<String> {
    let is_refusal = |line: &&str| line.starts_with("Error from server (NotFound): ") && !line.contains("error when");
    // With JSON output, cairn's last error is JSON too.
    let said = ours.stderr.replace("\\\"", "\"");
    let refuses_alike = theirs.stderr.lines().filter(is_refusal).all(|refusal| said.contains(refusal));
    let alike = ours.stdout.lines().zip(theirs.stdout.lines()).take_while(|(a, b)| a == b).count();
    let shown = |run: &Run| {
        let parting: String = run.stdout.split_inclusive('\n').skip(alike).take(5).collect();
        format!("exit {:?}, from line {}:\n{parting}{}", run.code, alike + 1, run.stderr)
    };
    let same = ours.stdout == theirs.stdout && ours.code == theirs.code && refuses_alike;
    (!same).then(|| format!("$ {line}\n--- cairn: {}--- kubectl: {}", shown(ours), shown(theirs)))
}

#[track_caller]
fn assert_no(differences: impl Iterator<Item = Option<String>>) {
    let differences: Vec<_> = differences.flatten().collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}
