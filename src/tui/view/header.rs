//! The two top lines: where the user is, and the tabs.

use ratatui::layout::Rect;

use super::canvas::{Canvas, columns, take, take_right};
use crate::error::Reason;
use crate::tui::keys::Action;
use crate::tui::state::{Hit, Screen, State};
use crate::tui::theme::{PLAIN, QUIET, STRONG};

pub(super) fn whereabouts(canvas: &mut Canvas, mut line: Rect, state: &State) {
    let (cluster, cloud) = (state.place.cluster.as_ref(), state.place.cloud.as_ref());
    let protections = cluster.into_iter().chain(cloud).filter_map(|half| half.protection.as_ref());
    let protection = protections.max_by_key(|protection| protection.readonly);
    let (name, label, value) = match protection {
        Some(_) => (canvas.theme.alarm(), canvas.theme.alarm().not_bold(), canvas.theme.alarm()),
        None => (canvas.theme.key(), QUIET, STRONG),
    };
    protection.inspect(|_| canvas.clear(line, label));
    match protection {
        Some(protection) if !state.config.readonly => {
            canvas.write_right(&mut line, &format!(" {} ", protection.to_string().to_uppercase()), value);
        }
        _ if state.config.readonly => canvas.write_right(&mut line, " READ-ONLY ", value),
        _ => {}
    }
    let project = state.cloud.as_ref().map(|facts| facts.scope.trim_start_matches("project "));
    let forwards = Some(state.forwards().count()).filter(|count| *count > 0).map(|count| count.to_string());
    let mut facts = vec![
        ("cluster", cluster.map_or("none", |half| &half.name)),
        ("ns", cluster.map_or("", |_| state.namespace.as_deref().unwrap_or("all"))),
        ("cloud", cloud.map_or("none", |half| &half.name)),
        ("project", project.unwrap_or_default()),
        ("forwards", forwards.as_deref().unwrap_or_default()),
    ];
    facts.retain(|(_, text)| !text.is_empty());
    canvas.write(&mut line, " cairn", name);
    // The longest names give way, so that each fact stays in sight.
    let needs = |most: u16| {
        facts.iter().map(|(what, text)| u32::from(columns(what) + 3 + columns(text).min(most))).sum::<u32>()
    };
    let most = (6..=line.width).rev().find(|most| needs(*most) <= line.width.into()).unwrap_or(6);
    for (what, text) in facts {
        take(&mut line, 2);
        canvas.write(&mut line, &format!("{what} "), label);
        canvas.put(take(&mut line, columns(text).min(most)), text, value);
    }
}

pub(super) fn tabs(canvas: &mut Canvas, mut line: Rect, state: &State) {
    let theme = canvas.theme;
    for (at, tab) in state.tabs.iter().enumerate() {
        let feed = state.feed_of(&tab.screen);
        let name = if let Screen::List(list) = &tab.screen { list.name(feed) } else { "overview" };
        let (count, mood) = match feed.map(|feed| (feed, feed.trouble.as_ref().map(|trouble| trouble.error.reason))) {
            None => (String::new(), QUIET),
            Some((_, Some(Reason::Config | Reason::Forbidden))) => ("- ".to_owned(), QUIET),
            Some((_, Some(_))) => ("! ".to_owned(), theme.bad),
            Some((feed, None)) if feed.loaded => (format!("{} ", feed.rows.len()), QUIET),
            Some(_) => ("… ".to_owned(), QUIET),
        };
        let (style, mood) = if at == state.tab { (theme.selected().bold(), theme.selected()) } else { (PLAIN, mood) };
        take(&mut line, 1);
        let area = canvas.write(&mut line, &format!(" {name} "), style);
        let counted = canvas.write(&mut line, &count, mood);
        canvas.clickable(Rect { width: area.width + counted.width, ..area }, Hit::Tab(at));
    }
    if state.place.cluster.is_some() {
        take(&mut line, 2);
        namespaces(canvas, line, state);
    }
}

/// As many of the numbered namespaces as there is room for.
fn namespaces(canvas: &mut Canvas, mut room: Rect, state: &State) {
    let keys =
        state.config.bindings.iter().filter(|binding| binding.action == Action::Namespace).flat_map(|it| &it.keys);
    let names = [None].into_iter().chain(state.namespaces.iter().map(|name| Some(name.as_str())));
    let mut width = 0u16;
    let fitting = keys.zip(names).take_while(|(key, name)| {
        let more = width.saturating_add(columns(&format!(" {key} {} ", name.unwrap_or("all"))));
        (more <= room.width).then(|| width = more).is_some()
    });
    let fitting: Vec<_> = fitting.collect();
    let mut line = take_right(&mut room, width);
    for (key, name) in fitting {
        canvas.write(&mut line, &format!(" {key} "), canvas.theme.accent);
        canvas.write(
            &mut line,
            &format!("{} ", name.unwrap_or("all")),
            if name == state.namespace.as_deref() { STRONG } else { QUIET },
        );
    }
}
