//! An immutable tree of boxes, sixteen to a node, in the order of a Hilbert curve.
//!
//! A node keeps each coordinate of its sixteen boxes together, so they are tested at once. A leaf keeps them as bytes
//! within its own box, and so fills one cache line. Boxes and queries are narrowed by the same monotonic functions,
//! so narrowing preserves every overlap. A general tree from a library takes three times the memory, and is too
//! slow to build for a million shapes.

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u8x16};
use kurbo::{Rect, Vec2};

const FANOUT: usize = 16;

/// x0, y0, x1, y1.
type Box32 = [f32; 4];
const EMPTY_BOX: Box32 = [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Boxes<T>([[T; FANOUT]; 4]);

impl<T: Copy> Boxes<T> {
    fn new(boxes: impl Iterator<Item = [T; 4]>, padding: [T; 4]) -> Self {
        let mut sides = padding.map(|value| [value; FANOUT]);
        for (lane, item_box) in boxes.enumerate() {
            for side in 0..4 {
                sides[side][lane] = item_box[side];
            }
        }
        Self(sides)
    }
}

/// Defines the test of sixteen boxes at once, which the compiler does not vectorize by itself.
macro_rules! impl_overlap_test {
    ($number:ty, $vector:ident) => {
        impl Boxes<$number> {
            /// The lanes whose box overlaps `area`.
            #[inline(always)]
            fn find_overlapping(&self, area: [$number; 4]) -> Lanes {
                dispatch!(Level::baseline(), simd => {
                    let side = |side: usize| $vector::simd_from(simd, self.0[side]);
                    let overlaps_in_x = side(0).simd_le(area[2]) & side(2).simd_ge(area[0]);
                    Lanes((overlaps_in_x & side(1).simd_le(area[3]) & side(3).simd_ge(area[1])).to_bitmask())
                })
            }
        }
    };
}
impl_overlap_test!(f32, f32x16);
impl_overlap_test!(u8, u8x16);

/// The indexes of the bits that are set.
struct Lanes(u64);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = self.0.lowest_one()? as usize % FANOUT;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

#[repr(align(128))]
struct Leaf {
    boxes: Boxes<u8>,
    edges: [u32; FANOUT],
}

pub(super) struct PackedTree {
    leaves: Vec<Leaf>,
    /// From the level above the leaves to the root. The children of node `n` start at `n * FAN`.
    levels: Vec<Vec<Boxes<f32>>>,
    len: usize,
    origin: Vec2,
}

pub(super) struct PackedTreeBuilder {
    items: Vec<(Box32, u32)>,
    /// Boxes are kept relative to the first, so that f32 is precise enough far from the world's origin.
    origin: Vec2,
}

#[inline]
fn narrow_rect(rect: Rect, origin: Vec2) -> Box32 {
    let Rect { x0, y0, x1, y1 } = rect - origin;
    [x0, y0, x1, y1].map(|value| (value as f32).clamp(-1e37, 1e37))
}

#[inline]
fn union_boxes(a: Box32, b: Box32) -> Box32 {
    let low = |side: usize| if b[side] < a[side] { b[side] } else { a[side] };
    let high = |side: usize| if b[side] > a[side] { b[side] } else { a[side] };
    [low(0), low(1), high(2), high(3)]
}

/// Maps boxes to bytes within `bounds`.
#[inline]
fn make_quantizer(bounds: Box32) -> impl Fn(Box32) -> [u8; 4] {
    let scale = [255.0 / (bounds[2] - bounds[0]), 255.0 / (bounds[3] - bounds[1])];
    move |item_box| std::array::from_fn(|side| ((item_box[side] - bounds[side % 2]) * scale[side % 2]) as u8)
}

impl PackedTreeBuilder {
    pub fn with_capacity(count: usize) -> Self {
        Self { items: Vec::with_capacity(count), origin: Vec2::ZERO }
    }

    #[inline]
    pub fn add(&mut self, rect: Rect, edge: u32) {
        if self.items.is_empty() && rect.is_finite() {
            self.origin = rect.origin().to_vec2();
        }
        self.items.push((narrow_rect(rect, self.origin), edge));
    }

    pub fn build(self) -> PackedTree {
        let order = hilbert_order(&self.items);
        let mut node_bounds = Vec::with_capacity(order.len().div_ceil(FANOUT));
        let leaves = order.chunks(FANOUT).map(|chunk| {
            // The last leaf is padded with its last item.
            let items: [_; FANOUT] =
                std::array::from_fn(|lane| self.items[chunk[lane.min(chunk.len() - 1)] as u32 as usize]);
            let bounds = items.iter().fold(EMPTY_BOX, |bounds, item| union_boxes(bounds, item.0));
            node_bounds.push(bounds);
            let boxes = Boxes::new(items.iter().map(|item| item.0).map(make_quantizer(bounds)), [0; 4]);
            Leaf { boxes, edges: items.map(|item| item.1) }
        });
        let leaves = leaves.collect();
        let mut levels = Vec::new();
        while levels.is_empty() || node_bounds.len() > 1 {
            levels.push(node_bounds.chunks(FANOUT).map(|chunk| Boxes::new(chunk.iter().copied(), EMPTY_BOX)).collect());
            node_bounds =
                node_bounds.chunks(FANOUT).map(|chunk| chunk.iter().copied().fold(EMPTY_BOX, union_boxes)).collect();
        }
        PackedTree { leaves, levels, len: self.items.len(), origin: self.origin }
    }
}

impl PackedTree {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn edges(&self) -> impl Iterator<Item = u32> + '_ {
        self.leaves.iter().flat_map(|leaf| leaf.edges).take(self.len)
    }

    /// Appends the edges whose boxes may overlap `area`, some perhaps twice. Stops and returns false once
    /// `results` is longer than `max_length`.
    #[inline]
    pub fn query(&self, area: Rect, max_length: usize, results: &mut Vec<u64>) -> bool {
        self.len == 0 || self.query_node(self.levels.len() - 1, 0, narrow_rect(area, self.origin), max_length, results)
    }

    fn query_node(&self, level: usize, index: usize, area: Box32, max_length: usize, results: &mut Vec<u64>) -> bool {
        let node = &self.levels[level][index];
        let mut lanes = node.find_overlapping(area);
        if level > 0 {
            return lanes.all(|lane| self.query_node(level - 1, index * FANOUT + lane, area, max_length, results));
        }
        for lane in lanes {
            let leaf = &self.leaves[index * FANOUT + lane];
            let area = make_quantizer(node.0.each_ref().map(|side| side[lane]))(area);
            for lane in leaf.boxes.find_overlapping(area) {
                results.push(leaf.edges[lane].into());
            }
        }
        results.len() <= max_length
    }
}

/// The items' indexes, in the low halves, in the order of their centres along the curve.
fn hilbert_order(items: &[(Box32, u32)]) -> Vec<u64> {
    let center = |entry: u64| {
        let [x0, y0, x1, y1] = items[entry as u32 as usize].0;
        [x0 + x1, y0 + y1]
    };
    let mut order: Vec<u64> = (0..items.len() as u64).collect();
    let mut pending_ranges = vec![(0, order.len())];
    while let Some((mut start, len)) = pending_ranges.pop() {
        let entries = &mut order[start..start + len];
        let bounds = entries
            .iter()
            .map(|entry| center(*entry))
            .fold(EMPTY_BOX, |bounds, [x, y]| union_boxes(bounds, [x, y, x, y]));
        let scale = f32::from(u16::MAX) / (bounds[2] - bounds[0]).max(bounds[3] - bounds[1]);
        for entry in entries.iter_mut() {
            let [x, y] = center(*entry);
            let distance = hilbert_distance(((x - bounds[0]) * scale) as u16, ((y - bounds[1]) * scale) as u16);
            *entry = u64::from(distance) << 32 | u64::from(*entry as u32);
        }
        entries.sort_unstable();
        // One distant outlier can map all other items to a single cell, which then needs a curve of its own.
        for cell in entries.chunk_by(|a, b| a >> 32 == b >> 32) {
            if cell.len() > 2 * FANOUT && cell.len() < len {
                pending_ranges.push((start, cell.len()));
            }
            start += cell.len();
        }
    }
    order
}

/// For an orientation and four bits each of x and y: eight bits of distance, and above them the next orientation.
/// Bit 0 of an orientation swaps the axes, and bit 1 reverses both.
static HILBERT_STEPS: [u16; 1024] = {
    let mut steps = [0; 1024];
    let mut entry = 0;
    while entry < 1024 {
        let mut orientation = entry >> 8;
        let mut distance = 0;
        let mut bit = 4;
        while bit > 0 {
            bit -= 1;
            let reverse = orientation >> 1;
            let x = ((entry >> (4 + bit)) & 1) ^ reverse;
            let y = ((entry >> bit) & 1) ^ reverse;
            let (x, y) = if orientation & 1 == 1 { (y, x) } else { (x, y) };
            distance = distance << 2 | ((3 * x) ^ y);
            if y == 0 {
                orientation ^= 1 | x << 1;
            }
        }
        steps[entry] = (orientation << 8 | distance) as u16;
        entry += 1;
    }
    steps
};

#[inline]
fn hilbert_distance(x: u16, y: u16) -> u32 {
    let mut step = 0;
    let mut distance = 0;
    for shift in [12, 8, 4, 0] {
        step = HILBERT_STEPS[usize::from(step & 0x300 | (x >> shift & 15) << 4 | y >> shift & 15)];
        distance = distance << 8 | u32::from(step & 255);
    }
    distance
}

#[cfg(test)]
mod tests {
    use super::hilbert_distance;

    #[test]
    fn consecutive_cells_of_the_curve_are_adjacent() {
        let mut cells: Vec<(u16, u16)> = (0..64).flat_map(|x| (0..64).map(move |y| (x, y))).collect();
        cells.sort_by_key(|(x, y)| hilbert_distance(*x, *y));
        assert!(cells.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1));
    }
}
