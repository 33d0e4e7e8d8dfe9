//! What comes from the servers, from jobs and from the clock.

use jiff::{SignedDuration, Timestamp};

use super::{command, navigate};
use crate::error::Result;
use crate::tui::item::Health;
use crate::tui::keys::Action;
use crate::tui::kinds;
use crate::tui::state::{Deed, Destination, Forwarding, News, Screen, Source, State, Topic, Trouble, Whereabouts};

const NOTICE_STAYS: SignedDuration = SignedDuration::from_secs(6);

pub(in crate::tui) fn on_news(state: &mut State, serial: u64, news: News) {
    let Some(feed) = state.feeds.all.iter_mut().find(|feed| feed.serial == serial) else { return };
    feed.revision += 1;
    match news {
        News::Resolved(resource) => feed.rows.resource = Some(resource),
        News::Changed(changes) => changes.into_iter().for_each(|(item, is_gone)| feed.rows.change(item, is_gone)),
        News::Rows(rows) => feed.rows.replace(rows),
        News::Usage(usage) => {
            if let Topic::Usage(source, namespace) = feed.topic.clone()
                && let Some(list) = state.feeds.get_mut(&Topic::Rows(source, namespace))
            {
                list.rows.measure(usage);
                list.revision += 1;
            }
        }
        News::Caption(caption) => feed.caption = caption,
        News::Text(text) => feed.lines.replace(&text),
        News::Logged(lines) => feed.lines.log(lines),
        News::Loaded => (feed.loaded, feed.trouble) = (true, None),
        News::Failed { error, retrying } => {
            let since = feed.trouble.as_ref().map_or(state.now, |trouble| trouble.since);
            feed.trouble = Some(Trouble { error, retrying, since });
        }
        News::Place(place) => state.place = place,
        News::Cluster(facts) => state.cluster = Some(facts),
        News::Cloud(facts) => state.cloud = Some(facts),
        News::Load(load) => state.load = Some(load),
        News::Words(vocabulary, words) => {
            state.words.insert(vocabulary, words);
            command::suggest(state);
        }
        News::Confined(namespace) => {
            let topic = feed.topic.clone();
            confine(state, &topic, namespace);
        }
    }
}

/// Only what the user is looking at may move them, or two lists could send them to and fro.
fn confine(state: &mut State, topic: &Topic, namespace: String) {
    let decisive =
        state.screen().topic(&state.namespace).unwrap_or_else(|| Source::kind(kinds::PODS).topic(&state.namespace));
    if *topic == decisive {
        let refused = state.namespace.as_ref().map_or("all namespaces".to_owned(), |name| format!("namespace {name}"));
        state.tell(Health::Busy, format_args!("You may not look in {refused}, so this is {namespace}."));
        state.namespaces.retain(|name| Some(name) != state.namespace.as_ref());
        navigate::to_namespace(state, Some(namespace));
    }
}

pub(in crate::tui) fn on_forwarding(state: &mut State, serial: u64, forwarding: Forwarding) {
    let Some(job) = state.jobs.iter_mut().find(|job| job.serial == serial) else { return };
    let (title, ports) = (job.work.title(), forwarding.ports.clone());
    job.reading = None;
    if job.forwarding.replace(forwarding).is_none() {
        let key = state.key_of(Action::Forwards).to_owned();
        state.tell(Health::Good, format_args!("{title}: {ports}. {key} lists the forwards."));
    }
}

pub(in crate::tui) fn on_ended(state: &mut State, serial: u64, outcome: Result<Option<String>>) {
    let Some(job) = state.jobs.extract_if(.., |job| job.serial == serial).next() else { return };
    match outcome {
        Ok(None) if matches!(job.work.deed, Deed::Shell | Deed::Attach | Deed::Switch(Destination::Again)) => {}
        Ok(said) => state.tell(Health::Good, said.unwrap_or_else(|| format!("{}: done", job.work.title()))),
        Err(error) => state.tell(Health::Bad, error.context(job.work.title())),
    }
}

/// Nothing that the old place has said may be seen, or acted on, in the new one.
pub(in crate::tui) fn on_switched(state: &mut State, place: Whereabouts) {
    let name = |place: &Whereabouts| place.cluster.as_ref().map(|half| half.name.clone());
    let mut namespace = state.namespace.clone();
    if name(&place) != name(&state.place) {
        (namespace, state.namespaces) = (Some(place.namespace.clone()), vec![place.namespace.clone()]);
    }
    navigate::to_namespace(state, namespace);
    state.feeds.all.clear();
    (state.cluster, state.cloud, state.load, state.words, state.overlay) = Default::default();
    state.place = place;
    if matches!(state.screen(), Screen::List(list) if list.source == Source::kind("contexts")) {
        state.tab = 0;
    }
}

pub(in crate::tui) fn on_tick(state: &mut State, now: Timestamp, size: (u16, u16)) {
    (state.now, state.size) = (now, size);
    state.notice.take_if(|notice| notice.mood != Health::Bad && now.duration_since(notice.since) > NOTICE_STAYS);
    state.settle();
}
