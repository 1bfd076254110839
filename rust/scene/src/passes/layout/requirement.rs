//! The sizes that a node can take on one axis, and how space is distributed among nodes in a sequence.

use crate::Extent;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Requirement {
    pub min: f64,
    pub natural: f64,
    /// May be infinite.
    pub max: f64,
    /// The distance from the top to the first baseline, if there is text. Never set for a width.
    pub baseline: Option<f64>,
}

impl Requirement {
    pub fn rigid(size: f64) -> Self {
        Self { min: size, natural: size, max: size, baseline: None }
    }

    /// `extent` overrides the content's requirement, and its limits override its natural size.
    pub fn constrained(self, extent: Extent) -> Self {
        let lower_limit = extent.min.unwrap_or(0.0);
        let upper_limit = extent.max.unwrap_or(f64::INFINITY);
        let natural = extent.natural.unwrap_or(self.natural).min(upper_limit).max(lower_limit);
        // Rigid content has no limits of its own to keep.
        let inherited = if self.min == self.max { Self::rigid(natural) } else { self };
        let min = extent.min.unwrap_or(inherited.min.min(natural));
        let max = extent.max.unwrap_or(inherited.max.max(natural));
        Self { min, natural, max, ..self }
    }

    pub fn padded(self, (before, after): (f64, f64)) -> Self {
        let padding = before + after;
        let baseline = self.baseline.map(|baseline| baseline + before);
        Self { min: self.min + padding, natural: self.natural + padding, max: self.max + padding, baseline }
    }

    /// The requirement of two nodes in the same track.
    pub fn overlaid_with(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            natural: self.natural.max(other.natural),
            max: self.max.max(other.max),
            baseline: None,
        }
    }

    /// The requirement of two nodes in a sequence.
    pub fn followed_by(self, next: Self) -> Self {
        Self {
            min: self.min + next.min,
            natural: self.natural + next.natural,
            max: self.max + next.max,
            baseline: None,
        }
    }

    pub fn clamp_size(self, size: f64) -> f64 {
        size.min(self.max).max(self.min)
    }
}

/// Distributes `space` among weighted requirements, as TeX sets glue: each moves towards its limit by the same fraction
/// of the distance. Those without a maximum take all the free space, by weight.
pub(super) fn distribute_space(parts: &[(Requirement, f64)], space: f64) -> impl Iterator<Item = f64> + '_ {
    let free_space = space - parts.iter().map(|(part, _)| part.natural).sum::<f64>();
    let has_unlimited_part =
        free_space > 0.0 && parts.iter().any(|(part, weight)| part.max.is_infinite() && *weight > 0.0);
    let flexibility = move |(part, weight): &(Requirement, f64)| match part.max.is_infinite() {
        _ if free_space <= 0.0 => part.natural - part.min,
        true => *weight,
        false if has_unlimited_part => 0.0,
        false => part.max - part.natural,
    };
    let total: f64 = parts.iter().map(flexibility).sum();
    parts.iter().map(move |part| {
        let adjustment = if total > 0.0 { free_space * flexibility(part) / total } else { 0.0 };
        part.0.clamp_size(part.0.natural + adjustment)
    })
}
