use super::change::{BareType, Pick, ValidateFlag};
use super::report::Failures;
use crate::cli::Invocation;
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::ops::kube::apply::recording_itself;
use crate::ops::kube::edit::{self, Edited, Round, Style};
use crate::ops::kube::write::Write;
use crate::output::kube::{go_json, hide_managed_fields};

/// Change objects in your editor
///
/// The editor is $KUBE_EDITOR, $EDITOR or vi. If the server finds the result invalid, the editor opens again with the
/// reason on top. An edit that was not saved stays in a file, which the error names.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  KUBE_EDITOR='sed -i s/nginx:1.29/nginx:1.30/' cairn edit deployment web
  KUBE_EDITOR=cat cairn edit service/web -o json")]
pub(crate) struct Edit {
    /// TYPE [NAME...], or TYPE/NAME...
    #[arg(value_name = "TYPE [NAME]")]
    words: Vec<String>,

    #[command(flatten)]
    pick: Pick,

    /// Edit in this format, and print the result in it
    #[arg(short, long, value_name = "FORMAT", value_parser = ["yaml", "json"])]
    output: Option<String>,

    /// Print the patch that was sent
    #[arg(long)]
    output_patch: bool,

    /// Edit this part of the object: status, scale or resize
    #[arg(long, value_name = "NAME")]
    subresource: Option<String>,

    /// Record the result, so that a later apply knows what to remove
    #[arg(long)]
    save_config: bool,

    /// Show managedFields too
    #[arg(long)]
    show_managed_fields: bool,

    /// End lines with CR LF
    #[arg(long)]
    windows_line_endings: bool,

    /// The name to own the written fields under
    #[arg(long, value_name = "NAME", default_value = "kubectl-edit")]
    field_manager: String,

    #[command(flatten)]
    validate: ValidateFlag,
}

impl Edit {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let mut failures = Failures::default();
        let mut objects = self.pick.fetch(cx, &self.words, BareType::Every, &mut failures).await?;
        if objects.is_empty() || !failures.is_empty() {
            return failures.finish(cx.console);
        }
        let kube = cx.session.kube()?;
        if let Some(part) = &self.subresource {
            for found in &mut objects {
                *found = found.part(&kube, part).await?;
            }
        }
        cx.session.announce_cluster_write()?;
        let style = Style {
            json: self.output.as_deref() == Some("json"),
            managed_fields: self.show_managed_fields,
            crlf: self.windows_line_endings || cfg!(windows),
            finish: self.save_config.then_some(recording_itself),
        };
        let write = Write { validation: Some(self.validate.validate), ..Write::by(&self.field_manager) };
        let mut edit = edit::Edit::begin(objects, style)?;
        loop {
            edit.open(&cx.session.env)?;
            let mut done = Vec::new();
            let round = edit.save(&kube, &write, &mut |edited| done.push(edited)).await;
            let told = done.iter().try_for_each(|edited| self.tell(cx, edited));
            match round? {
                Round::Again(problem) => cx.console.fail(&problem, false),
                Round::Saved => return told,
                Round::Cancelled(why) => {
                    cx.console.note(why);
                    return told;
                }
            }
        }
    }

    fn tell(&self, cx: &Invocation, Edited { found, patch }: &Edited) -> Result<()> {
        if let Some(patch) = patch.as_ref().filter(|_| self.output_patch) {
            cx.console.line(format_args!("Patch: {}", go_json::compact(&patch.body)))?;
        }
        if let Some(format) = &self.output {
            let mut object = found.object.clone();
            if !self.show_managed_fields {
                hide_managed_fields(&mut object);
            }
            return if format == "json" { cx.console.json(&object) } else { cx.console.yaml(&object) };
        }
        let (kind, word) = (super::change::kind_of(&found.object), if patch.is_some() { "edited" } else { "skipped" });
        cx.console.line(format_args!("{}/{} {word}", kind.label(), found.object.name()))
    }
}
