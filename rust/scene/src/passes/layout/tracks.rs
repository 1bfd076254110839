//! Every arrangement is a grid: an hbox has one row, a vbox one column, and an overlay or a deck one cell. Each axis
//! is solved independently. Children that share a track (a row or a column) are aligned in it, and the tracks are
//! tiled.

use std::ops::Range;

use kurbo::Axis;

use super::requirement::{Requirement, distribute_space};
use crate::{Align, Arrangement, Layout, LayoutItem};

/// An interval on one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Segment {
    pub start: f64,
    pub size: f64,
}

struct Child {
    /// Without the margins.
    requirement: Requirement,
    margins: (f64, f64),
    align: Align,
    weight: f64,
    tracks: Range<usize>,
}

impl Child {
    fn outer_requirement(&self) -> Requirement {
        self.requirement.padded(self.margins)
    }

    /// How much of the child, margin included, lies above the baseline of its row.
    fn ascent(&self) -> Option<f64> {
        (self.align == Align::Baseline)
            .then(|| self.margins.0 + self.requirement.baseline.unwrap_or(self.requirement.natural))
    }
}

/// One axis of one layout.
pub(super) struct Tracks {
    children: Vec<Child>,
    /// The requirement and the weight of each track.
    tracks: Vec<(Requirement, f64)>,
    ascents: Vec<f64>,
    spacing: f64,
    padding: (f64, f64),
    align: Align,
    /// Whether this is the axis across a box, where one track takes all the space.
    is_cross_axis: bool,
}

impl Tracks {
    /// Takes each child's item, and the requirement of its content on this axis.
    pub fn new(layout: &Layout, axis: Axis, items: &[LayoutItem], contents: &[Requirement]) -> Self {
        let sides = |insets: kurbo::Insets| select_by_axis(axis, (insets.x0, insets.x1), (insets.y0, insets.y1));
        let resolve = |align| if (axis, align) == (Axis::Horizontal, Align::Baseline) { Align::Start } else { align };
        let align = resolve(select_by_axis(axis, layout.align_x, layout.align_y));
        let (ranges, is_cross_axis) = match (layout.arrangement, axis) {
            (Arrangement::Grid { columns }, _) => (compute_grid_tracks(items, columns, axis), false),
            (Arrangement::HBox, Axis::Horizontal) | (Arrangement::VBox, Axis::Vertical) => {
                ((0..items.len()).map(|index| index..index + 1).collect(), false)
            }
            (
                Arrangement::HBox
                | Arrangement::VBox
                | Arrangement::Overlay
                | Arrangement::Deck { .. }
                | Arrangement::Glue,
                _,
            ) => (vec![0..1; items.len()], true),
        };
        let track_count = ranges.iter().map(|range| range.end).max().unwrap_or(0);
        let children = items.iter().zip(contents).zip(ranges).map(|((item, content), tracks)| {
            let extent = select_by_axis(axis, item.width, item.height);
            let align = select_by_axis(axis, item.align_x, item.align_y).map_or(align, resolve);
            Child {
                requirement: content.constrained(extent),
                margins: sides(item.margins),
                align,
                weight: extent.weight,
                tracks,
            }
        });
        let mut tracks = Self {
            children: children.collect(),
            tracks: vec![Default::default(); track_count],
            ascents: vec![0.0; track_count],
            spacing: select_by_axis(axis, layout.spacing.x, layout.spacing.y),
            padding: sides(layout.padding),
            align,
            is_cross_axis,
        };
        tracks.measure_tracks();
        tracks
    }

    fn measure_tracks(&mut self) {
        for child in &self.children {
            let ascent = &mut self.ascents[child.tracks.start];
            *ascent = ascent.max(child.ascent().unwrap_or(0.0));
        }
        // Children that span several tracks come last, and add only what those still lack.
        for is_spanning in [false, true] {
            for child in self.children.iter().filter(|child| (child.tracks.len() > 1) == is_spanning) {
                let baseline_shift = child.ascent().map_or(0.0, |ascent| self.ascents[child.tracks.start] - ascent);
                let requirement = child.outer_requirement().padded((baseline_shift, 0.0));
                let tracks = &mut self.tracks[child.tracks.clone()];
                let existing = sum_requirements(tracks, self.spacing);
                let track_count = tracks.len() as f64;
                for (track, weight) in tracks {
                    if !is_spanning {
                        *track = track.overlaid_with(requirement);
                    } else {
                        track.min += (requirement.min - existing.min).max(0.0) / track_count;
                        track.natural = track
                            .min
                            .max(track.natural + (requirement.natural - existing.natural).max(0.0) / track_count);
                        track.max =
                            track.natural.max(track.max + (requirement.max - existing.max).max(0.0) / track_count);
                    }
                    if requirement.max.is_infinite() && !(is_spanning && existing.max.is_infinite()) {
                        *weight = weight.max(child.weight);
                    }
                }
            }
        }
    }

    /// The combined requirement of the children, padding included. The baseline is that of the first child with one.
    pub fn total_requirement(&self) -> Requirement {
        let total = sum_requirements(&self.tracks, self.spacing).padded(self.padding);
        let first =
            self.children.iter().enumerate().find_map(|(index, child)| Some((index, child.requirement.baseline?)));
        Requirement {
            baseline: first.map(|(index, baseline)| self.allot_segments(total.natural)[index].start + baseline),
            ..total
        }
    }

    /// The segment of each child when the layout has `size`. Children never shrink below their minimum, so they may
    /// overflow the far edge.
    pub fn allot_segments(&self, size: f64) -> Vec<Segment> {
        let space = size - self.padding.0 - self.padding.1 - total_spacing(self.tracks.len(), self.spacing);
        let sizes: Vec<_> =
            if self.is_cross_axis { vec![space] } else { distribute_space(&self.tracks, space).collect() };
        let mut next_start = self.padding.0 + (space - sizes.iter().sum::<f64>()).max(0.0) * self.align.fraction();
        let mut advance = |size: &f64| {
            let start = next_start;
            next_start += size + self.spacing;
            start
        };
        let starts: Vec<_> = sizes.iter().map(&mut advance).collect();
        let to_segment = |child: &Child| {
            let first = child.tracks.start;
            let last = child.tracks.end - 1;
            let baseline_shift = child.ascent().map_or(0.0, |ascent| self.ascents[first] - ascent);
            let space =
                (starts[last] - starts[first]) + sizes[last] - child.margins.0 - child.margins.1 - baseline_shift;
            let size = child.requirement.clamp_size(space);
            let start =
                starts[first] + child.margins.0 + baseline_shift + (space - size).max(0.0) * child.align.fraction();
            Segment { start, size }
        };
        self.children.iter().map(to_segment).collect()
    }
}

fn select_by_axis<T>(axis: Axis, horizontal: T, vertical: T) -> T {
    match axis {
        Axis::Horizontal => horizontal,
        Axis::Vertical => vertical,
    }
}

fn total_spacing(track_count: usize, spacing: f64) -> f64 {
    track_count.saturating_sub(1) as f64 * spacing
}

fn sum_requirements(tracks: &[(Requirement, f64)], spacing: f64) -> Requirement {
    tracks
        .iter()
        .fold(Requirement::rigid(total_spacing(tracks.len(), spacing)), |total, (track, _)| total.followed_by(*track))
}

/// The tracks that each child of a grid covers. A row or a column in which no child starts takes no space.
fn compute_grid_tracks(items: &[LayoutItem], columns: u16, axis: Axis) -> Vec<Range<usize>> {
    let cells = compute_grid_cells(items, columns.into())
        .into_iter()
        .map(|(rows, columns)| select_by_axis(axis, columns, rows));
    let cells: Vec<_> = cells.collect();
    let mut starts: Vec<_> = cells.iter().map(|cell| cell.start).collect();
    starts.sort_unstable();
    starts.dedup();
    let track = |line: u64| starts.partition_point(|&start| start < line);
    cells.iter().map(|cell| track(cell.start)..track(cell.end)).collect()
}

/// The rows and columns of each child. One with no cell of its own goes to the first free cell after the previous.
fn compute_grid_cells(items: &[LayoutItem], columns: u64) -> Vec<(Range<u64>, Range<u64>)> {
    let mut first_free_row = vec![0; columns as usize];
    let mut row = 0;
    let mut column = 0;
    let assign_cell = |item: &LayoutItem| {
        let height = u64::from(item.span.0);
        let mut width = u64::from(item.span.1);
        let covered_columns =
            |column: u64, width: u64| column.min(columns) as usize..(column + width).min(columns) as usize;
        if let Some(cell) = item.cell {
            row = cell.0.into();
            column = cell.1.into();
        } else {
            width = width.min(columns);
            // The earliest row in which any skipped cell becomes free.
            let mut next_row = if column == 0 { u64::MAX } else { row + 1 };
            loop {
                if column + width > columns {
                    row = next_row;
                    column = 0;
                    next_row = u64::MAX;
                }
                let free_row = first_free_row[covered_columns(column, width)].iter().copied().max().unwrap_or(0);
                if free_row <= row {
                    break;
                }
                column += 1;
                next_row = next_row.min(free_row);
            }
        }
        for free_row in &mut first_free_row[covered_columns(column, width)] {
            *free_row = (row + height).max(*free_row);
        }
        column += width;
        (row..row + height, column - width..column)
    };
    items.iter().map(assign_cell).collect()
}
