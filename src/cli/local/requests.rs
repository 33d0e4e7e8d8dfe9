use serde_json::json;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Answered, Control, Matcher, RunDir};
use crate::output::PlainOutput;
use crate::output::kube::to_yaml;

/// List what clients asked of the three services, oldest first
///
/// The last 10,000 requests are kept, without their headers, queries and bodies.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn local requests
  cairn local requests --verb create --resource pods -o json
  cairn local requests --rbac serviceaccount:default/operator
  cairn local requests --clear")]
pub(crate) struct Requests {
    #[command(flatten)]
    matcher: Matcher,

    /// Print the smallest roles that cover all that this user, or serviceaccount:NAMESPACE/NAME, asked of Kubernetes
    #[arg(long, value_name = "USER", conflicts_with_all = ["service", "verbs", "resource"])]
    rbac: Option<String>,

    /// Forget all requests so far
    #[arg(long, conflicts_with_all = ["service", "verbs", "resource", "rbac"])]
    clear: bool,

    #[command(flatten)]
    output: PlainOutput,
}

impl Requests {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        if self.clear {
            return control.clear_requests().await;
        }
        if let Some(user) = &self.rbac {
            let roles = control.roles_needed_by(user).await?;
            if roles.is_empty() {
                cx.console.note("That user needed no right beyond those that every user has.");
            }
            let documents = || roles.iter().map(to_yaml).collect::<Vec<_>>().join("---\n");
            let list = json!({"apiVersion": "v1", "kind": "List", "items": roles});
            return self.output.print_text(cx.console, &list, documents);
        }
        let requests = control.requests(&self.matcher).await?;
        if requests.forgotten > 0 {
            cx.console.note(format_args!("{} earlier requests are no longer kept.", requests.forgotten));
        }
        self.output.print(cx.console, &requests.latest, |table| {
            table.row(["TIME", "SERVICE", "USER", "VERB", "RESOURCE", "NAME", "STATUS"]);
            requests.latest.iter().for_each(|request| table.row(row(request)));
        })
    }
}

fn row(Answered { time, asked, status, fault }: &Answered) -> [String; 7] {
    let joined = |head: &str, mark: &str, tail: &str| match (head, tail) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{head}{mark}{tail}"),
    };
    let resource = match asked.resource.as_str() {
        "" => asked.path.clone(),
        resource => joined(&joined(resource, ".", &asked.group), "/", &asked.subresource),
    };
    let status = status.map_or_else(|| "no answer".to_owned(), |code| code.to_string());
    let cells = [
        time.strftime("%T%.3f").to_string(),
        asked.service.name().to_owned(),
        asked.user.clone(),
        asked.verb.clone(),
        resource,
        joined(&asked.namespace, "/", &asked.name),
        joined(&status, " ", &fault.map(|id| format!("(fault {id})")).unwrap_or_default()),
    ];
    cells.map(|cell| if cell.is_empty() { "-".to_owned() } else { cell })
}
