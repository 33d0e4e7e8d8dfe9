use std::io::Write;
use std::sync::Arc;

use super::report::{Failures, note_nothing_found};
use super::select::{Objects, ScopeFlags, is_single};
use super::watch::{self, WatchFlags};
use crate::cli::Invocation;
use crate::client::kube::{Call, Include, Kube, PAGE_SIZE, RawList, TableReader, decode};
use crate::error::{Error, Result};
use crate::ops::kube::targets::Target;
use crate::output::kube::jsonpath::Path;
use crate::output::kube::order::{self, SortKey};
use crate::output::kube::{Framing, ObjectPrinter, OutputFlags, TablePrinter, TableStyle};

/// List objects of any kind, or show some by name
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn get pods -A -o wide
  cairn get deployment/web service/web -o yaml
  cairn get pods -l app=web -o jsonpath='{.items[*].metadata.name}'
  cairn get pods --watch")]
pub(crate) struct Get {
    #[command(flatten)]
    objects: Objects,

    #[command(flatten)]
    flags: GetFlags,

    /// Print the server's answer for a path, such as /version
    #[arg(long, value_name = "PATH", conflicts_with_all = ["words", "filename", "output", "selector", "watch"])]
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
    #[arg(long, value_name = "PATH", conflicts_with_all = ["watch", "watch_only"])]
    sort_by: Option<String>,

    /// Say nothing of an object that does not exist, and succeed
    #[arg(long)]
    ignore_not_found: bool,

    /// How many objects to ask for at a time; 0 asks for all at once
    #[arg(long, value_name = "COUNT", default_value_t = PAGE_SIZE)]
    chunk_size: u32,

    #[command(flatten)]
    watching: WatchFlags,
}

impl Get {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let Some(path) = self.raw else { return self.flags.run(cx, &self.objects).await };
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
        let mut failures = Failures::ignoring_not_found(self.ignore_not_found);
        let sort_by = self.sort_by.as_deref().map(Path::parse).transpose()?;
        let targets = objects.targets(cx, &self.scope.scope(), &mut failures).await?;
        let framing = Framing::of(is_single(&targets) || self.watching.is_on());
        let printer = ObjectPrinter::new(cx.console, &self.output, framing)?;
        let mut listing = Listing { kube: cx.session.kube()?, page_size: self.chunk_size, sort_by, failures };
        if let Some(mut printer) = printer {
            if self.show_labels {
                return Err(
                    Error::usage("--show-labels adds a column to the table").hint("leave out -o, or use -o wide")
                );
            }
            printer.headers = !self.no_headers;
            if self.watching.is_on() {
                listing.failures.finish(cx.console)?;
                return watch::objects(&listing.kube, &targets, &self.watching, printer).await;
            }
            listing.objects(&targets, &mut printer).await?;
            if !(printer.is_empty() && self.ignore_not_found) {
                printer.finish()?;
            }
        } else {
            let mut table = TablePrinter::new(cx.console, self.style(&targets));
            if self.watching.is_on() {
                listing.failures.finish(cx.console)?;
                return watch::rows(&listing.kube, &targets, &self.watching, table).await;
            }
            listing.rows(&targets, &mut table).await?;
            if table.is_empty() && listing.failures.is_empty() && !self.ignore_not_found {
                note_nothing_found(cx.console, &targets);
            }
        }
        listing.failures.finish(cx.console)
    }

    fn style(&self, targets: &[Target]) -> TableStyle {
        TableStyle {
            wide: self.output.is_wide(),
            headers: !self.no_headers,
            namespaces: self.scope.all_namespaces,
            kinds: self.show_kind || targets.iter().any(|target| target.resource() != targets[0].resource()),
            labels: self.show_labels,
            label_columns: self.label_columns.clone(),
        }
    }
}

struct Listing {
    kube: Arc<Kube>,
    page_size: u32,
    sort_by: Option<Path>,
    failures: Failures,
}

impl Listing {
    /// Hands on the body of the named object, or of each page.
    async fn fetch(
        &mut self,
        target: &Target,
        columns: Option<Include>,
        each: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let shaped = |call: Call| columns.into_iter().fold(call, Call::in_columns);
        let fetched = async {
            if let Some(name) = &target.name {
                return each(&self.kube.send(&shaped(target.collection.get(name)?)).await?.bytes().await?);
            }
            let mut pages = self.kube.pages(shaped(target.collection.list()?), self.page_size);
            while let Some(page) = pages.next().await? {
                each(&page)?;
            }
            Ok(())
        };
        let outcome = target.explain(&self.kube, fetched.await).await;
        self.failures.keep(outcome).map(drop)
    }

    async fn objects(&mut self, targets: &[Target], printer: &mut ObjectPrinter) -> Result<()> {
        let (sort_by, mut held) = (self.sort_by.take(), Vec::new());
        for target in targets {
            let mut take = |item: &str| match &sort_by {
                Some(path) => {
                    SortKey::at(path, &decode(item.as_bytes())?).map(|key| held.push((key, (target, item.to_owned()))))
                }
                None => printer.item(target.resource(), item),
            };
            let mut each = |body: &[u8]| match target.name {
                Some(_) => take(decode::<&serde_json::value::RawValue>(body)?.get()),
                None => decode::<RawList>(body)?.items().try_for_each(&mut take),
            };
            self.fetch(target, None, &mut each).await?;
        }
        sort_by.map_or(Ok(()), |path| order::sort(&mut held, &path))?;
        held.iter().try_for_each(|(_, (target, item))| printer.item(target.resource(), item))
    }

    async fn rows(&mut self, targets: &[Target], table: &mut TablePrinter) -> Result<()> {
        let sort_by = self.sort_by.take();
        let include = if sort_by.is_some() { Include::Object } else { table.needs() };
        for same_kind in targets.chunk_by(|a, b| a.resource() == b.resource()) {
            let (resource, mut reader, mut held) = (same_kind[0].resource(), TableReader::default(), Vec::new());
            table.expect(resource);
            let mut each = |body: &[u8]| {
                reader.read(body)?.rows.into_iter().try_for_each(|(row, object)| match &sort_by {
                    Some(path) => SortKey::at(path, &decode(object.as_bytes())?).map(|key| held.push((key, row))),
                    None => table.row(resource, &row, None),
                })
            };
            for target in same_kind {
                self.fetch(target, Some(include), &mut each).await?;
            }
            sort_by.as_ref().map_or(Ok(()), |path| order::sort(&mut held, path))?;
            held.iter().try_for_each(|(_, row)| table.row(resource, row, None))?;
        }
        table.flush()
    }
}
