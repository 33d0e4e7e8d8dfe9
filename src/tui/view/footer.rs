//! The bottom line: what is being typed, a notice, or the most useful keys.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{span, theme};
use crate::tui::keys::{self, Action};
use crate::tui::state::{Prompt, State};

pub(super) fn draw(frame: &mut Frame, area: Rect, state: &State) {
    let line = match (&state.prompt, &state.notice) {
        (Some((prompt, typed)), _) => {
            let line = Line::from(vec![
                span(if *prompt == Prompt::Search { " /" } else { " :" }, theme::KEY),
                span(typed, theme::PLAIN),
            ]);
            let column = u16::try_from(line.width()).unwrap_or(u16::MAX).min(area.width.saturating_sub(1));
            frame.set_cursor_position((column, area.y));
            line
        }
        _ if state.helping => span(" Any key closes this.", theme::QUIET).into(),
        (None, Some(notice)) => span(format!(" {notice}"), theme::BUSY).into(),
        (None, None) => hints(state, area.width.into()),
    };
    frame.render_widget(line, area);
}

fn hints(state: &State, width: usize) -> Line<'static> {
    let can_go_back = !state.stack.is_empty() || !state.screen().query().is_empty();
    let mut line = Line::default();
    for binding in keys::active(state)
        .filter(|binding| !binding.hint.is_empty() && (binding.action != Action::Back || can_go_back))
    {
        let hint =
            [span(format!(" {} ", binding.keys[0]), theme::KEY), span(format!("{} ", binding.hint), theme::QUIET)];
        if line.width() + hint[0].width() + binding.hint.len() <= width {
            line.extend(hint);
        }
    }
    line
}
