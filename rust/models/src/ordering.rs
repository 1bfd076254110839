//! Finds the fewest moves that sort a list.

/// Marks one longest strictly increasing subsequence of `values`. Moving the unmarked elements sorts the list.
pub(crate) fn mark_longest_increasing(values: &[usize]) -> Vec<bool> {
    // `tails[n]` is the index of the smallest value that ends an increasing subsequence of length `n + 1`.
    let mut tails: Vec<usize> = Vec::new();
    let mut predecessors = Vec::with_capacity(values.len());
    for (index, value) in values.iter().enumerate() {
        let length = tails.partition_point(|tail| values[*tail] < *value);
        predecessors.push(length.checked_sub(1).map(|shorter| tails[shorter]));
        match tails.get_mut(length) {
            Some(tail) => *tail = index,
            None => tails.push(index),
        }
    }
    let mut is_member = vec![false; values.len()];
    for index in std::iter::successors(tails.last().copied(), |index| predecessors[*index]) {
        is_member[index] = true;
    }
    is_member
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_displaced_elements_are_unmarked() {
        assert_eq!(mark_longest_increasing(&[3, 0, 1, 2]), [false, true, true, true]);
        assert_eq!(mark_longest_increasing(&[1, 2, 0, 3]), [true, true, false, true]);
        assert!(mark_longest_increasing(&[]).is_empty());
    }
}
