//! Prints sources in order, while the next ones are already on their way.

use std::collections::{HashSet, VecDeque};

use serde_json::json;
use serde_json::value::RawValue;

use super::sources::{Place, Source};
use crate::cli::kube::report::Failures;
use crate::client::kube::{Call, Include, PAGE_SIZE, Pages, RawList, TableReader, decode};
use crate::error::{Reason, Result};
use crate::output::kube::jsonpath::Path;
use crate::output::kube::order::{self, SortKey};
use crate::output::kube::{ObjectPrinter, TablePrinter};

/// For each cluster.
const SIDE_BY_SIDE: usize = 8;
/// Rows are small, and a table's next page cannot be asked for until the server has made all of this one.
const ROWS_A_PAGE: u32 = 2500;

pub(super) struct Listing<'a> {
    sources: &'a [Source],
    page_size: Option<u32>,
    /// The requests of the next sources to be read, and how many have been started in all.
    ahead: VecDeque<Result<Option<Pages>>>,
    started: usize,
    window: usize,
    /// The contexts that have stopped answering.
    lost: HashSet<&'a str>,
    pub(super) failures: Failures,
}

impl<'a> Listing<'a> {
    pub(super) fn new(sources: &'a [Source], page_size: Option<u32>, failures: Failures) -> Self {
        let window = SIDE_BY_SIDE * sources.iter().map(|source| &source.context).collect::<HashSet<_>>().len();
        Self { sources, page_size, ahead: VecDeque::new(), started: 0, window, lost: HashSet::new(), failures }
    }

    fn start(&self, source: &Source, columns: Option<Include>) -> Result<Option<Pages>> {
        let Place::Cluster { kube, target, subresource } = &source.place else { return Ok(None) };
        let usual = if matches!(columns, Some(Include::None | Include::Metadata)) { ROWS_A_PAGE } else { PAGE_SIZE };
        let shaped = |call: Call| columns.into_iter().fold(call, Call::in_columns);
        Ok(Some(match (&target.name, subresource) {
            (Some(name), Some(part)) => kube.page(shaped(target.collection.get_part(name, part)?)),
            (Some(name), None) => kube.page(shaped(target.collection.get(name)?)),
            (None, _) => kube.pages(shaped(target.collection.list()?), self.page_size.unwrap_or(usual)),
        }))
    }

    /// Hands on the body of the named object, or of each page. Each source must be given once, in order.
    async fn fetch(
        &mut self,
        source: &'a Source,
        columns: Option<Include>,
        each: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        while let Some(next) = self.sources.get(self.started).filter(|_| self.ahead.len() < self.window) {
            self.ahead.push_back(self.start(next, columns));
            self.started += 1;
        }
        let pages = self.ahead.pop_front().unwrap_or(Ok(None));
        if source.context.as_deref().is_some_and(|name| self.lost.contains(name)) {
            return Ok(());
        }
        let outcome = match &source.place {
            Place::Cluster { kube, target, .. } => {
                let read = async {
                    let Some(mut pages) = pages? else { return Ok(()) };
                    while let Some(page) = pages.next().await? {
                        each(&page)?;
                    }
                    Ok(())
                };
                target.explain(kube, read.await).await
            }
            Place::Cloud(cloud, target) => target.objects(cloud).await.and_then(|objects| {
                let body = if columns.is_some() { target.kind.table(&objects) } else { json!({"items": objects}) };
                each(body.to_string().as_bytes())
            }),
        };
        match (outcome, &source.context) {
            (Err(error), Some(name)) if error.reason != Reason::ClosedPipe => {
                if matches!(error.reason, Reason::Unreachable | Reason::Timeout | Reason::Unauthorized | Reason::Config)
                {
                    self.lost.insert(name);
                }
                self.failures.add_of_context(name, error);
                Ok(())
            }
            (outcome, _) => self.failures.keep(outcome).map(drop),
        }
    }

    pub(super) async fn objects(&mut self, sort_by: Option<&Path>, printer: &mut ObjectPrinter) -> Result<()> {
        let mut held = Vec::new();
        for source in self.sources {
            printer.context.clone_from(&source.context);
            let mut take = |item: &str| match sort_by {
                Some(path) => {
                    SortKey::at(path, &decode(item.as_bytes())?).map(|key| held.push((key, (source, item.to_owned()))))
                }
                None => printer.item(&source.resource, item),
            };
            let mut each = |body: &[u8]| match source.in_cluster().and_then(|target| target.name.as_ref()) {
                Some(_) => take(decode::<&RawValue>(body)?.get()),
                None => decode::<RawList>(body)?.items().try_for_each(&mut take),
            };
            self.fetch(source, None, &mut each).await?;
        }
        sort_by.map_or(Ok(()), |path| order::sort(&mut held, path))?;
        held.iter().try_for_each(|(_, (source, item))| {
            printer.context.clone_from(&source.context);
            printer.item(&source.resource, item)
        })
    }

    pub(super) async fn rows(&mut self, sort_by: Option<&Path>, table: &mut TablePrinter) -> Result<()> {
        let include = if sort_by.is_some() { Include::Object } else { table.needs() };
        for same_kind in self.sources.chunk_by(Source::is_same_kind) {
            let (resource, mut reader, mut held) = (&same_kind[0].resource, TableReader::default(), Vec::new());
            table.expect(resource);
            for source in same_kind {
                table.context.clone_from(&source.context);
                let mut each = |body: &[u8]| {
                    reader.read(body)?.rows.into_iter().try_for_each(|(row, object)| match sort_by {
                        Some(path) => {
                            SortKey::at(path, &decode(object.as_bytes())?).map(|key| held.push((key, (source, row))))
                        }
                        None => table.row(resource, &row, None),
                    })
                };
                self.fetch(source, Some(include), &mut each).await?;
            }
            sort_by.map_or(Ok(()), |path| order::sort(&mut held, path))?;
            for (_, (source, row)) in &held {
                table.context.clone_from(&source.context);
                table.row(resource, row, None)?;
            }
        }
        table.flush()
    }
}
