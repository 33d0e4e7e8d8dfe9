//! The first screen: who and where the user is, and how the cluster and the cloud are doing.

use ratatui::layout::{Margin, Rect};

use super::canvas::{Canvas, columns, take, take_bottom, take_right, take_top};
use super::load;
use crate::error::Reason;
use crate::model::duration;
use crate::tui::item::Health;
use crate::tui::kinds;
use crate::tui::state::{Feed, Hit, Overview, Source, State, Topic};
use crate::tui::theme::{PLAIN, QUIET};

const LABEL_WIDTH: u16 = 8;
const MOST_IMPORTS: usize = 4;

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, state: &State, overview: &Overview) {
    let half = area.width / 2;
    let mut top = take_top(&mut area, 5);
    cluster(canvas, take(&mut top, half), state);
    cloud(canvas, top, state);
    imports(canvas, &mut area, state);
    if state.place.cluster.is_some() {
        let height = (area.height * 2 / 5).min(area.height.saturating_sub(11)).max(3);
        warnings(canvas, take_bottom(&mut area, height), state, overview);
        nodes(canvas, take(&mut area, half), state);
        workloads(canvas, area, state, overview);
    }
}

fn panel(canvas: &mut Canvas, area: Rect, name: &str, details: &[&str]) -> Rect {
    let (title, inside) = canvas.frame(area, QUIET);
    canvas.title(title, name, details);
    inside
}

fn rows_of(state: &State, source: Source) -> Option<&Feed> {
    state.feeds.get(&source.topic(&state.namespace))
}

/// Says why a feed has nothing to show yet.
fn absence(canvas: &mut Canvas, mut area: Rect, feed: Option<&Feed>) {
    match feed.and_then(|feed| feed.trouble.as_ref()).map(|trouble| &trouble.error) {
        Some(error) if error.reason == Reason::Forbidden => canvas.put(area, "You may not see this.", QUIET),
        Some(error) => canvas.paragraph(&mut area, &error.to_string(), canvas.theme.bad),
        None => canvas.put(area, "Loading…", QUIET),
    }
}

fn facts(canvas: &mut Canvas, area: Rect, facts: &[(&str, &str)]) {
    for (mut line, (label, value)) in area.rows().zip(facts) {
        canvas.put(take(&mut line, LABEL_WIDTH), label, QUIET);
        canvas.put(line, value, PLAIN);
    }
}

fn cluster(canvas: &mut Canvas, area: Rect, state: &State) {
    let mut inside = panel(canvas, area, "cluster", &[state.place.cluster.as_ref().map_or("", |half| &half.name)]);
    match (&state.place.cluster, &state.cluster) {
        (None, _) => canvas.paragraph(&mut inside, "No cluster. Set KUBECONFIG, or choose a context with :ctx.", QUIET),
        (_, Some(it)) => facts(canvas, inside, &[("user", &it.user), ("server", &it.server), ("version", &it.version)]),
        (_, None) => absence(canvas, inside, state.feeds.get(&Topic::Cluster)),
    }
}

fn cloud(canvas: &mut Canvas, area: Rect, state: &State) {
    let feed = state.feeds.get(&Topic::Cloud);
    let known = state.cloud.as_ref().filter(|_| feed.is_some_and(|feed| feed.trouble.is_none()));
    let server = known.filter(|_| area.width > 60).map_or("", |it| &it.server);
    let mut inside = panel(canvas, area, "cloud", &[state.place.cloud.as_ref().map_or("", |half| &half.name), server]);
    match (&state.place.cloud, known) {
        (None, _) => canvas.paragraph(&mut inside, "No cloud. Set OS_CLOUD, or choose a context with :ctx.", QUIET),
        (_, Some(it)) => {
            let left = it.expires.duration_since(state.now).as_secs();
            let token = if left > 0 { format!("{} left", duration::human(left)) } else { "expired".to_owned() };
            facts(
                canvas,
                inside,
                &[("user", &format!("{} in {}", it.user, it.scope)), ("roles", &it.roles), ("token", &token)],
            );
        }
        (_, None) => absence(canvas, inside, feed),
    }
}

fn nodes(canvas: &mut Canvas, area: Rect, state: &State) {
    let basis =
        state.load.as_ref().map_or("", |load| if load.measured { "measured use" } else { "requests of allocatable" });
    let inside = panel(canvas, area, "nodes", &[basis]);
    match &state.load {
        Some(load) if load.nodes.is_empty() => canvas.put(inside, "No nodes.", QUIET),
        Some(load) => load::draw(canvas, inside, load),
        None => absence(canvas, inside, state.feeds.get(&Topic::Load)),
    }
}

fn workloads(canvas: &mut Canvas, area: Rect, state: &State, overview: &Overview) {
    let mut inside = panel(canvas, area, "workloads", &[state.namespace.as_deref().unwrap_or("all namespaces")]);
    let theme = canvas.theme;
    for kind in kinds::WORKLOADS {
        let feed = rows_of(state, Source::kind(kind));
        if feed
            .is_some_and(|feed| feed.trouble.as_ref().is_some_and(|trouble| trouble.error.reason == Reason::NotFound))
        {
            continue;
        }
        let mut line = take_top(&mut inside, 1);
        canvas.put(take(&mut line, 13), kinds::short(kind), PLAIN);
        let Some(rows) = feed.filter(|feed| feed.loaded || feed.rows.len() > 0).map(|feed| &feed.rows) else {
            absence(canvas, line, feed);
            continue;
        };
        canvas.put(line, if rows.len() == 0 { "none" } else { "" }, QUIET);
        let healths = [Health::Good, Health::Busy, Health::Bad, Health::Done];
        let counts = |words: [&str; 4]| -> Vec<_> {
            let present = healths.into_iter().zip(words).filter(|(health, _)| rows.count(*health) > 0);
            present.map(|(health, word)| (format!("{} {word}", rows.count(health)), health)).collect()
        };
        let fits =
            |counts: &Vec<(String, _)>| counts.iter().map(|it| columns(&it.0) + 2).sum::<u16>() <= line.width + 2;
        let spelled = Some(counts(["healthy", "waiting", "failing", "done"])).filter(fits);
        for (count, health) in spelled.unwrap_or_else(|| counts(["ok", "wait", "bad", "done"])) {
            canvas.write(&mut line, &count, theme.of_health(health));
            take(&mut line, 2);
        }
    }
    let cursor = &overview.cursor;
    let mut rule = take_top(&mut inside, 1);
    if !cursor.rows.is_empty() {
        canvas.write(&mut rule, "in trouble ", QUIET);
        canvas.put(rule, &"─".repeat(rule.width.into()), QUIET);
    }
    let top = (cursor.at + 1).saturating_sub(inside.height.into());
    for (mut line, (at, item)) in inside.rows().zip(cursor.rows.iter().enumerate().skip(top)) {
        let (whole, selected) = (line.outer(Margin::new(1, 0)), (at == cursor.at).then_some(theme.selected()));
        canvas.clear(whole, selected.unwrap_or_default());
        canvas.clickable(whole, Hit::Row(at));
        let status = match (item.named("Status"), item.replicas()) {
            ("" | "Running", Some((ready, wanted))) => format!("{ready}/{wanted} ready"),
            (status, _) => status.to_owned(),
        };
        canvas.write_right(&mut line, &format!(" {status}"), selected.unwrap_or(theme.of_health(item.health)));
        canvas.write(&mut line, &item.label(), selected.unwrap_or(PLAIN));
        if state.namespace.is_none() && line.width > 4 {
            canvas.put(line, &format!(" in {}", item.namespace()), selected.unwrap_or(QUIET));
        }
    }
}

fn warnings(canvas: &mut Canvas, area: Rect, state: &State, overview: &Overview) {
    let (inside, feed) = (panel(canvas, area, "latest warnings", &[]), rows_of(state, Source::Warnings));
    match overview.warnings.is_empty() {
        true if feed.is_some_and(|feed| feed.loaded) => canvas.put(inside, "None.", QUIET),
        true => absence(canvas, inside, feed),
        false => {}
    }
    let shown = || overview.warnings.iter().take(inside.height.into());
    let width = |column| shown().map(|event| columns(event.named(column))).max().unwrap_or(0).min(inside.width / 4);
    let (reason, object) = (width("Reason"), width("Object"));
    for (mut line, event) in inside.rows().zip(shown()) {
        let age = event.shape.index("Last Seen").map(|index| event.cell(index, state.now)).unwrap_or_default();
        for (text, width, style) in [
            (&*age, 5, QUIET),
            (event.named("Reason"), reason, canvas.theme.busy),
            (event.named("Object"), object, PLAIN),
        ] {
            canvas.put(take(&mut line, width), text, style);
            take(&mut line, 2);
        }
        canvas.put(line, event.named("Message"), PLAIN);
    }
}

/// It takes room off `area` only while there are any, or there is no cluster to use it.
fn imports(canvas: &mut Canvas, area: &mut Rect, state: &State) {
    let feed = rows_of(state, Source::kind(kinds::IMAGES));
    let under_way = feed.into_iter().flat_map(|feed| feed.rows.iter()).filter_map(|image| {
        let (status, import) = (image.named("Status"), image.named("Import"));
        let counts = import.split_once(' ').and_then(|(counts, _)| counts.split_once('/'));
        let share = counts.and_then(|(done, all)| Some(done.parse::<f64>().ok()? / all.parse::<f64>().ok()?));
        (share.is_some() || status == "saving")
            .then(|| (image.name(), if share.is_some() { import } else { status }, share))
    });
    let under_way: Vec<_> = under_way.collect();
    let height = match under_way.len().min(MOST_IMPORTS) {
        _ if state.place.cluster.is_none() => area.height,
        0 => return,
        count => count as u16 + 2,
    };
    let inside = panel(canvas, take_bottom(area, height), "imports in progress", &[]);
    match under_way.is_empty() {
        true if feed.is_some_and(|feed| feed.loaded) => canvas.put(inside, "None.", QUIET),
        true => absence(canvas, inside, feed),
        false => {}
    }
    for (mut line, (name, status, share)) in inside.rows().zip(under_way) {
        canvas.put(take(&mut line, inside.width / 3), name, PLAIN);
        take(&mut line, 1);
        canvas.gauge(take_right(&mut line, inside.width / 4), share.unwrap_or(0.0), canvas.theme.accent);
        canvas.put(line, status, canvas.theme.busy);
    }
}
