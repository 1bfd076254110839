//! The rows of a layers panel, and the notifications that turn one listing into the next.

use std::cell::RefCell;
use std::ops::Range;

use relais_scene::{EdgeId, GraphicId};
use rustc_hash::FxHashMap;

use crate::ordering::mark_longest_increasing;

/// Each move costs time in proportion to the row count, so more than this many become one reordering.
const MAX_MOVE_COUNT: usize = 32;

/// A change to the rows of [`Layers`](super::Layers). Each `Will` is followed by its `Did`, as item models require.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LayersChange {
    /// These rows are about to be removed.
    WillRemove(Range<usize>),
    /// They have been removed.
    DidRemove,
    /// Rows are about to be inserted at these indexes.
    WillInsert(Range<usize>),
    /// They have been inserted.
    DidInsert,
    /// Rows are about to be moved.
    WillMove {
        /// Their current indexes.
        rows: Range<usize>,
        /// The current index of the row that will follow them.
        before: usize,
    },
    /// They have been moved.
    DidMove,
    /// Many rows are about to be moved.
    WillReorder,
    /// They have been moved. The value is the new index for each old index.
    DidReorder(Vec<usize>),
    /// The graphics of these rows may have changed, or been selected or deselected.
    Changed(Range<usize>),
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub edge: EdgeId,
    pub graphic: GraphicId,
    pub depth: u32,
    pub layer: i32,
}

/// A gap buffer, so that one pass of removals or insertions takes linear time.
#[derive(Default)]
struct Rows {
    before_gap: Vec<Row>,
    /// In reverse order.
    after_gap: Vec<Row>,
    /// The indexes from the first to the last row of each graphic. Computed on demand.
    spans: Option<FxHashMap<GraphicId, Range<usize>>>,
}

impl Rows {
    fn iter(&self) -> impl Iterator<Item = &Row> {
        self.before_gap.iter().chain(self.after_gap.iter().rev())
    }

    /// Replaces `range` with `rows`, and returns the replaced rows.
    fn splice(&mut self, range: Range<usize>, rows: &[Row]) -> Vec<Row> {
        if range.end < self.before_gap.len() {
            self.after_gap.extend(self.before_gap.drain(range.end..).rev());
        } else {
            let remaining = self.after_gap.len() - (range.end - self.before_gap.len());
            self.before_gap.extend(self.after_gap.drain(remaining..).rev());
        }
        self.spans = None;
        self.before_gap.splice(range, rows.iter().copied()).collect()
    }
}

#[derive(Default)]
pub(super) struct LayerList(RefCell<Rows>);

impl LayerList {
    pub fn len(&self) -> usize {
        let rows = self.0.borrow();
        rows.before_gap.len() + rows.after_gap.len()
    }

    pub fn get(&self, index: usize) -> Option<Row> {
        let rows = self.0.borrow();
        match index.checked_sub(rows.before_gap.len()) {
            None => Some(rows.before_gap[index]),
            Some(offset) => rows.after_gap.iter().nth_back(offset).copied(),
        }
    }

    /// The indexes from the first to the last row that shows `graphic`.
    pub fn find_span(&self, graphic: GraphicId) -> Option<Range<usize>> {
        let mut rows = self.0.borrow_mut();
        if rows.spans.is_none() {
            let mut spans = FxHashMap::default();
            for (index, row) in rows.iter().enumerate() {
                spans.entry(row.graphic).or_insert(index..index).end = index + 1;
            }
            rows.spans = Some(spans);
        }
        rows.spans.as_ref()?.get(&graphic).cloned()
    }

    /// Replaces the rows with `new`. A row that stays is moved, so that an item view keeps its selection.
    pub fn replace(&self, new: Vec<Row>, notify: &dyn Fn(LayersChange)) {
        // An edge is listed more than once if its group is shared. Its occurrences are matched in order.
        let mut new_indexes = FxHashMap::<EdgeId, Vec<usize>>::default();
        for (index, row) in new.iter().enumerate().rev() {
            new_indexes.entry(row.edge).or_default().push(index);
        }
        let targets: Vec<_> = self.0.borrow().iter().map(|row| new_indexes.get_mut(&row.edge)?.pop()).collect();

        for rows in find_runs(targets.iter().map(Option::is_none)).into_iter().rev() {
            notify(LayersChange::WillRemove(rows.clone()));
            self.0.borrow_mut().splice(rows, &[]);
            notify(LayersChange::DidRemove);
        }

        let mut is_inserted = vec![true; new.len()];
        for target in targets.iter().flatten() {
            is_inserted[*target] = false;
        }
        let kept: Vec<_> = (0..new.len()).filter(|index| !is_inserted[*index]).collect();
        let ranks = targets.iter().flatten().map(|target| kept.partition_point(|index| index < target)).collect();
        self.sort(ranks, notify);

        for rows in find_runs(is_inserted) {
            notify(LayersChange::WillInsert(rows.clone()));
            self.0.borrow_mut().splice(rows.start..rows.start, &new[rows]);
            notify(LayersChange::DidInsert);
        }
        self.0.replace(Rows { before_gap: new, ..Rows::default() });
    }

    /// Moves each row to its index in `ranks`, which is a permutation.
    fn sort(&self, mut ranks: Vec<usize>, notify: &dyn Fn(LayersChange)) {
        let rows: Vec<_> = ranks.iter().copied().zip(mark_longest_increasing(&ranks)).collect();
        let blocks = rows.chunk_by(|first, second| second.0 == first.0 + 1 && first.1 == second.1);
        let mut moves: Vec<_> = blocks.filter(|block| !block[0].1).map(|block| (block[0].0, block.len())).collect();
        if moves.len() > MAX_MOVE_COUNT {
            notify(LayersChange::WillReorder);
            let mut rows: Vec<_> = ranks.iter().zip(self.0.borrow().iter().copied()).collect();
            rows.sort_by_key(|(rank, _)| **rank);
            self.0.replace(Rows { before_gap: rows.into_iter().map(|(_, row)| row).collect(), ..Rows::default() });
            return notify(LayersChange::DidReorder(ranks));
        }
        moves.sort_unstable();
        for (first_rank, length) in moves {
            let first = ranks.iter().take_while(|rank| **rank != first_rank).count();
            let before = ranks.iter().position(|rank| rank + 1 == first_rank).map_or(0, |index| index + 1);
            if before == first {
                continue;
            }
            let destination = if before > first { before - length } else { before };
            notify(LayersChange::WillMove { rows: first..first + length, before });
            let moved = self.0.borrow_mut().splice(first..first + length, &[]);
            self.0.borrow_mut().splice(destination..destination, &moved);
            ranks.drain(first..first + length);
            ranks.splice(destination..destination, first_rank..first_rank + length);
            notify(LayersChange::DidMove);
        }
    }
}

/// The maximal ranges of indexes whose flag is set.
fn find_runs(flags: impl IntoIterator<Item = bool>) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (index, _) in flags.into_iter().enumerate().filter(|(_, flag)| *flag) {
        match runs.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}
