mod listing;
mod sources;

use std::io::Write;

use self::listing::Listing;
use self::sources::{Request, Source};
use super::report::{Failures, note_nothing_found};
use super::select::{Objects, ScopeFlags};
use super::watch::{self, WatchFlags};
use crate::cli::Invocation;
use crate::client::kube::Call;
use crate::error::{Error, Result};
use crate::output::kube::jsonpath::Path;
use crate::output::kube::{Framing, ObjectPrinter, OutputFlags, TablePrinter, TableStyle};

const WATCHING: [&str; 3] = ["watch", "watch_only", "output_watch_events"];

/// List objects of any kind, or show some by name
///
/// A type that the cluster lacks may be OpenStack's: images, projects, users, groups, domains or roleassignments.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn get pods -A -o wide
  cairn get deployment/web service/web -o yaml
  cairn get pods -l app=web -o jsonpath='{.items[*].metadata.name}'
  cairn get pods --jq '.items[].spec.nodeName'
  cairn get --everything -n kube-system
  cairn get nodes --contexts 'local*'
  cairn get images
  cairn get pods --watch")]
pub(crate) struct Get {
    #[command(flatten)]
    objects: Objects,

    #[command(flatten)]
    flags: GetFlags,

    /// Every kind in the namespace, CRDs included
    #[arg(long, conflicts_with_all = ["words", "filename", "kustomize", "subresource"], conflicts_with_all = WATCHING)]
    everything: bool,

    /// Print the server's answer for a path, such as /version
    #[arg(long, value_name = "PATH", conflicts_with_all = ["words", "filename", "kustomize", "output", "selector", "watch"])]
    #[arg(conflicts_with_all = ["everything", "contexts", "subresource"])]
    raw: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct GetFlags {
    #[command(flatten)]
    scope: ScopeFlags,

    #[command(flatten)]
    output: OutputFlags,

    /// Leave out the column headings
    #[arg(long)]
    no_headers: bool,

    /// Add a column with all labels
    #[arg(long)]
    show_labels: bool,

    /// Add a column for each of these labels
    #[arg(short = 'L', long, value_name = "KEYS", value_delimiter = ',')]
    label_columns: Vec<String>,

    /// Put the kind before each name
    #[arg(long)]
    show_kind: bool,

    /// Sort by a field: .metadata.creationTimestamp
    #[arg(long, value_name = "PATH", conflicts_with_all = WATCHING)]
    sort_by: Option<String>,

    /// Say nothing of an object that does not exist, and succeed
    #[arg(long)]
    ignore_not_found: bool,

    /// How many objects to ask for at a time; 0 asks for all at once [default: 500, or 2500 rows of a table]
    #[arg(long, value_name = "COUNT")]
    chunk_size: Option<u32>,

    /// Show this part of each object, such as status or scale
    #[arg(long, value_name = "NAME", conflicts_with_all = WATCHING)]
    subresource: Option<String>,

    /// Ask these contexts side by side, and add a CONTEXT column; * stands for any text
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with_all = WATCHING)]
    contexts: Vec<String>,

    #[command(flatten)]
    watching: WatchFlags,
}

impl Get {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let Some(path) = self.raw else {
            return self.flags.show(cx, Some(&self.objects).filter(|_| !self.everything)).await;
        };
        let mut answer = cx.session.kube()?.send(&Call::get(path).accept("application/json, */*")).await?;
        let mut out = cx.console.stdout();
        while let Some(chunk) = answer.next_chunk().await? {
            out.write_all(&chunk).and_then(|()| out.flush()).map_err(Error::output)?;
        }
        Ok(())
    }
}

impl GetFlags {
    pub(super) async fn run(self, cx: &Invocation, objects: &Objects) -> Result<()> {
        self.show(cx, Some(objects)).await
    }

    /// With no `objects`, everything.
    async fn show(self, cx: &Invocation, objects: Option<&Objects>) -> Result<()> {
        let mut failures = Failures::ignoring_not_found(self.ignore_not_found);
        let sort_by = self.sort_by.as_deref().map(Path::parse).transpose()?;
        let request = Request { objects, scope: self.scope.scope(), subresource: self.subresource.as_deref() };
        let (sources, is_single) = match &self.contexts[..] {
            [] => request.sources(cx, &mut failures).await?,
            patterns => (request.sources_in(cx, patterns, &mut failures).await?, false),
        };
        let mut printer =
            ObjectPrinter::new(cx.console, &self.output, Framing::of(is_single || self.watching.is_on()))?;
        if let Some(printer) = &mut printer {
            if self.show_labels {
                return Err(
                    Error::usage("--show-labels adds a column to the table").hint("leave out -o, or use -o wide")
                );
            }
            printer.headers = !self.no_headers;
        }
        let mut table = TablePrinter::new(cx.console, self.style(&sources));
        let targets: Vec<_> = sources.iter().filter_map(Source::in_cluster).cloned().collect();
        if self.watching.is_on() {
            failures.finish(cx.console)?;
            if targets.len() < sources.len() {
                return Err(Error::usage("OpenStack's objects cannot be watched").hint("use `cairn wait`"));
            }
            return match printer {
                Some(printer) => watch::objects(cx, &targets, &self.watching, printer).await,
                None => watch::rows(cx, &targets, &self.watching, table).await,
            };
        }
        let mut listing = Listing::new(&sources, self.chunk_size, failures);
        if let Some(mut printer) = printer {
            listing.objects(sort_by.as_ref(), &mut printer).await?;
            if !(printer.is_empty() && self.ignore_not_found) {
                printer.finish()?;
            }
        } else {
            listing.rows(sort_by.as_ref(), &mut table).await?;
            if table.is_empty() && listing.failures.is_empty() && !self.ignore_not_found {
                note_nothing_found(cx.console, &targets);
            }
        }
        listing.failures.finish(cx.console)
    }

    fn style(&self, sources: &[Source]) -> TableStyle {
        TableStyle {
            wide: self.output.is_wide(),
            headers: !self.no_headers,
            namespaces: self.scope.all_namespaces,
            kinds: self.show_kind || sources.iter().any(|source| !source.is_same_kind(&sources[0])),
            labels: self.show_labels,
            label_columns: self.label_columns.clone(),
        }
    }
}
