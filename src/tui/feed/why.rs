//! `why`, as a table of nodes and the scheduler's plugins under its findings.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Outlet, object, rows};
use crate::client::kube::{Kube, RowMeta};
use crate::error::Result;
use crate::ops::kube::why::why;
use crate::output::kube::why::{NodeVerdict, Placement, Why};
use crate::tui::item::{Item, Shape};
use crate::tui::kinds;
use crate::tui::state::News;

pub(super) async fn rows(kube: &Arc<Kube>, of: &Item, out: &Outlet) -> Result<Vec<Item>> {
    let mut answer = why(kube, object(kube, of).await?, None).await?;
    let rows = table(&answer.placement);
    // The table says all that the text would of each node.
    answer.placement.nodes.clear();
    out.send(News::Caption(findings(&answer))).await;
    Ok(rows)
}

fn findings(answer: &Why) -> String {
    answer.text(false).lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// A column for each plugin that refuses some node, and where there is room, one for each that gives a score.
fn table(placement: &Placement) -> Vec<Item> {
    let nodes = &placement.nodes;
    let mut filters: Vec<_> = nodes.iter().flat_map(|node| &node.failures).map(|failure| failure.plugin).collect();
    filters.sort_unstable();
    filters.dedup();
    let scorers: Vec<_> = placement.scorers.iter().map(|scorer| scorer.plugin).collect();
    let short = |plugin: &str| plugin.strip_prefix("Node").unwrap_or(plugin).to_owned();
    let headings: Vec<_> = (["Name", "Status", "Score"].map(str::to_owned).into_iter())
        .chain(filters.iter().map(|plugin| short(plugin)))
        .chain(scorers.iter().map(|plugin| format!("+{}?", short(plugin).trim_start_matches("Resources"))))
        .chain(["Reason?".to_owned()])
        .collect();
    let columns = Shape::columns(&headings.iter().map(String::as_str).collect::<Vec<_>>());
    let shape = Arc::new(Shape { kind: kinds::exactly(kinds::VERDICTS), resource: Some(rows::nodes()), columns });
    let row = |node: &NodeVerdict| {
        let name = format!("{}{}", node.name, if placement.bound_to.as_ref() == Some(&node.name) { " *" } else { "" });
        let score = |score: Option<&i64>| score.map(i64::to_string).unwrap_or_default();
        let verdict = |plugin: &&str| if node.failures.iter().any(|it| it.plugin == *plugin) { "✗" } else { "✓" };
        let cells: Vec<_> = [name, if node.fits { "fits" } else { "refused" }.to_owned(), score(node.score.as_ref())]
            .into_iter()
            .chain(filters.iter().map(|plugin| verdict(plugin).to_owned()))
            .chain(scorers.iter().map(|plugin| score(node.scores.get(plugin).filter(|_| node.fits))))
            .chain([node.reasons.join("; ")])
            .collect();
        Item::new(&shape, RowMeta { name: node.name.clone(), ..RowMeta::default() }, &cells, Timestamp::UNIX_EPOCH)
    };
    nodes.iter().map(row).collect()
}
