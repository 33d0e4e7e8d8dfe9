use futures_util::StreamExt;
use serde_json::Value;

use super::watch::limited;
use crate::cli::Invocation;
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Result};
use crate::informer::Update;
use crate::model::kube::loose::Loose;
use crate::ops::kube::wait::is_passing;
use crate::output::TabWriter;
use crate::output::kube::describe::{last_seen, occurrences};
use crate::output::kube::{Framing, ObjectPrinter, OutputFlags};

/// List events, the latest last
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn events --for deployment/web
  cairn events -A --types=Warning")]
pub(crate) struct Events {
    /// Only those about this object
    #[arg(long = "for", value_name = "TYPE/NAME")]
    about: Option<String>,

    /// Only those of these types
    #[arg(long, value_name = "TYPE", value_delimiter = ',', value_parser = ["Normal", "Warning"], ignore_case = true)]
    types: Vec<String>,

    /// In every namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,

    /// Go on printing them as they happen
    #[arg(short, long)]
    watch: bool,

    /// Leave out the heading
    #[arg(long)]
    no_headers: bool,

    #[command(flatten)]
    output: OutputFlags,
}

/// Where events go: to the format of `-o`, or into a table.
struct Listing<'a> {
    flags: &'a Events,
    printer: Option<ObjectPrinter>,
    table: TabWriter,
    shown: usize,
}

impl Events {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let kube = cx.session.kube()?;
        let events = self.collection(&kube).await?;
        let printer = ObjectPrinter::new(cx.console, &self.output, Framing::of(self.watch))?;
        let mut listing = Listing { flags: &self, printer, table: TabWriter::default(), shown: 0 };
        if !self.watch {
            listing.show(cx, &kube, kube.list(&events).await?)?;
            match (listing.printer, &events.namespace) {
                (Some(printer), _) => printer.finish()?,
                _ if listing.shown > 0 => {}
                (_, Some(namespace)) => cx.console.note(format_args!("No events found in {namespace} namespace.")),
                (_, None) => cx.console.note("No events found."),
            }
            return Ok(());
        }
        let (mut updates, mut pending, mut synced) = (limited(cx, kube.watch_objects(&events)?), Vec::new(), false);
        while let Some(update) = updates.next().await {
            match update {
                Update::Changed(deltas) => {
                    pending.extend(deltas.iter().filter(|it| !it.is_gone()).map(|it| it.object().0.clone()));
                }
                Update::Synced => synced = true,
                Update::Failed(error) if synced && is_passing(&error) => kube.warn(error.message),
                Update::Failed(error) => return Err(error),
            }
            if synced {
                listing.show(cx, &kube, std::mem::take(&mut pending))?;
            }
        }
        Ok(())
    }

    async fn collection(&self, kube: &Kube) -> Result<Collection> {
        let namespace = (!self.all_namespaces).then_some(kube.namespace.as_str());
        let all = Collection::new(Resource::builtin("v1", "Event", true), namespace);
        let Some(about) = &self.about else { return Ok(all) };
        let parts = about.split_once('/').filter(|(_, name)| !name.is_empty() && !name.contains('/'));
        let (kind, name) = parts.ok_or_else(|| Error::usage("--for must be in resource/name form"))?;
        let resource = kube.resource(kind).await?;
        Ok(all.with_field("involvedObject.kind", &resource.kind).with_field("involvedObject.name", name))
    }
}

impl Listing<'_> {
    fn show(&mut self, cx: &Invocation, kube: &Kube, mut events: Vec<Value>) -> Result<()> {
        let (Events { types, all_namespaces, no_headers, .. }, kind) =
            (self.flags, Resource::builtin("v1", "Event", true));
        events
            .retain(|it| types.is_empty() || types.iter().any(|wanted| wanted.eq_ignore_ascii_case(it["type"].text())));
        events.sort_by_cached_key(last_seen);
        if let Some(printer) = &mut self.printer {
            return events.iter().try_for_each(|event| printer.value(&kind, event)).and_then(|()| printer.flush());
        }
        let first = usize::from(!all_namespaces);
        for event in &events {
            if self.shown == 0 && !no_headers {
                self.table.row(&["NAMESPACE", "LAST SEEN", "TYPE", "REASON", "OBJECT", "MESSAGE"][first..]);
            }
            let (about, when) = (&event["involvedObject"], occurrences(event, kube.now()));
            let about = format!("{}/{}", about["kind"].text(), about["name"].text());
            let message = event["message"].text().trim().replace('\n', " ");
            self.table.row(
                &[event.namespace(), &when, event["type"].text(), event["reason"].text(), &about, &message][first..],
            );
            self.shown += 1;
        }
        self.table.flush(&mut cx.console.stdout()).map_err(Error::output)
    }
}
