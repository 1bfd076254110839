//! Formats a traffic report as text tables.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use relais_base::location::truncate_message;

use crate::{Side, Signature, TrafficReport, ViewTraffic, codes};

const UNNAMED_TOOL: &str = "(unnamed)";
/// Longer cells are not truncated, but do not widen their column further.
const MAX_COLUMN_WIDTH: usize = 80;

/// The totals of one tool over all views.
#[derive(Default)]
struct ToolTraffic<'a> {
    /// Counts presses, keys and wheel events. Moves would dominate, and do not indicate how often a tool is used.
    use_count: u128,
    event_count: u128,
    view_names: BTreeSet<&'a str>,
    counts_by_signature: BTreeMap<Signature, u128>,
}

impl fmt::Display for TrafficReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_view_table(f, &self.views)?;
        write_tool_table(f, &self.views)?;
        write_disagreement_table(f, &self.views)
    }
}

fn write_view_table(f: &mut fmt::Formatter<'_>, views: &[ViewTraffic]) -> fmt::Result {
    let rows = views.iter().map(|view| {
        let declined_count: u128 = view.legacy.iter().filter(|row| !row.taken).map(|row| u128::from(row.count)).sum();
        [
            view.view.clone(),
            view.stage.to_string(),
            view.events.to_string(),
            view.reached.to_string(),
            declined_count.to_string(),
        ]
    });
    write_table(f, ["View", "Stage", "Events", "Reached legacy", "Declined there"], rows)
}

fn write_tool_table(f: &mut fmt::Formatter<'_>, views: &[ViewTraffic]) -> fmt::Result {
    let tools = rank_tools(views);
    writeln!(f)?;
    if tools.is_empty() {
        return writeln!(f, "The legacy side took no event: this run shows nothing left to port.");
    }
    let rows = tools.into_iter().map(|(name, tool)| {
        let inputs = tool.counts_by_signature.iter().map(|(signature, count)| format!("{signature} ({count})"));
        [
            name.to_owned(),
            tool.use_count.to_string(),
            tool.event_count.to_string(),
            Vec::from_iter(tool.view_names).join(", "),
            Vec::from_iter(inputs).join(", "),
        ]
    });
    write_table(f, ["Port next", "Uses", "Events", "Views", "Input"], rows)
}

fn rank_tools(views: &[ViewTraffic]) -> Vec<(&str, ToolTraffic<'_>)> {
    let mut tools = BTreeMap::<_, ToolTraffic<'_>>::new();
    for view in views {
        for row in view.legacy.iter().filter(|row| row.taken) {
            let tool = tools.entry(row.tool.as_deref().unwrap_or(UNNAMED_TOOL)).or_default();
            let count = u128::from(row.count);
            tool.event_count += count;
            if !matches!(row.signature.event_type, codes::MOVE | codes::RELEASE) {
                tool.use_count += count;
            }
            tool.view_names.insert(&view.view);
            *tool.counts_by_signature.entry(row.signature).or_default() += count;
        }
    }
    let mut tools = Vec::from_iter(tools);
    tools.sort_by_key(|(_, tool)| Reverse((tool.use_count, tool.event_count)));
    tools
}

fn write_disagreement_table(f: &mut fmt::Formatter<'_>, views: &[ViewTraffic]) -> fmt::Result {
    let disagreements = views.iter().flat_map(|view| view.shadow.iter().map(move |row| (view, row)));
    let mut disagreements = disagreements.filter(|(_, row)| row.ported || row.tool.is_none()).peekable();
    if disagreements.peek().is_none() {
        return Ok(());
    }
    let rows = disagreements.map(|(view, row)| {
        let side = match row.only {
            Side::Legacy => "legacy",
            Side::New => "new",
        };
        let (x, y) = row.first_position;
        [
            side.into(),
            row.tool.as_deref().unwrap_or(UNNAMED_TOOL).into(),
            row.event.clone(),
            row.count.to_string(),
            format!("event {} of {} at ({x}, {y})", row.first_event, view.view),
        ]
    });
    writeln!(f)?;
    write_table(f, ["In Shadow, taken only by", "Tool", "Input", "Count", "First"], rows)
}

fn write_table<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    // Names come from the application, and may contain line breaks or terminal escape sequences.
    let rows = rows.map(|row| row.map(|cell| truncate_message(cell).replace(char::is_control, " ")));
    let rows: Vec<_> = std::iter::once(header.map(String::from)).chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH)
    });
    for row in &rows {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(f, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
