//! Keeps the identity of rows through insertions, removals and resets that the application makes.
//!
//! A reset matches new rows to old ones by key, then by their whole content, and then by their data outside the roles
//! if that is unique. A row with a key keeps its shape for a while after it leaves the model, since it may return.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use relais_stage::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::binding::Binding;
use super::read::ReadOptions;
use super::roles::RoleSet;
use super::row_list::{RowId, RowList};
use super::row_table::{RowStatus, RowTable};

/// The limit on absent rows is this or the peak row count, whichever is greater.
const MIN_ABSENT_ROW_LIMIT: usize = 1024;

/// What identifies a row that has no key.
#[derive(Clone, Copy)]
struct Fingerprint {
    content: u64,
    other_data: Option<u64>,
}

#[derive(Clone, Copy)]
struct AbsentRow {
    id: RowId,
    sequence_number: u64,
}

#[derive(Default)]
pub(super) struct Identities {
    fingerprints: RefCell<FxHashMap<RowId, Fingerprint>>,
    absent_rows: RefCell<FxHashMap<Rc<str>, AbsentRow>>,
    /// The absent rows by sequence number.
    absent_order: RefCell<BTreeMap<u64, RowId>>,
    next_sequence_number: Cell<u64>,
    /// Rows that were removed and not filtered out by a reset. They can return only until the next frame.
    expiring_rows: RefCell<Vec<RowId>>,
    peak_row_count: Cell<usize>,
}

impl Identities {
    fn take_absent_row(&self, key: &str) -> Option<AbsentRow> {
        let absent = self.absent_rows.borrow_mut().remove(key)?;
        self.absent_order.borrow_mut().remove(&absent.sequence_number);
        Some(absent)
    }

    pub fn forget_rows(&self, table: &RowTable, ids: &[RowId]) {
        let absent = ids.iter().filter(|id| table.has_status(**id, RowStatus::Absent));
        for key in absent.filter_map(|id| table.get_key(*id)) {
            self.take_absent_row(&key);
        }
    }
}

impl Binding {
    pub fn handle_rows_inserted(&self, rows: Range<usize>) -> Result {
        let mut ids = Vec::with_capacity(rows.len());
        let mut returned = Vec::new();
        for index in rows.clone() {
            ids.push(match self.row_edits.take_expected_row() {
                Some(id) => id,
                None => self.find_or_create_row(self.read_key(index), &mut returned),
            });
        }
        let mut table = self.table.borrow_mut();
        let first = rows.start.min(table.model_order.len());
        let was_empty = table.model_order.len() == 0;
        table.model_order.insert(first, &ids);
        let displays_all = table.display_order.is_none();
        drop(table);
        if was_empty {
            self.validate_roles();
        }
        if displays_all {
            self.show_inserted_rows(first, &ids)?;
        }
        self.read_rows(&returned, ReadOptions::ALL_ROLES)
    }

    pub fn handle_rows_removed(&self, rows: Range<usize>) -> Result {
        let ids = self.table.borrow_mut().model_order.remove(rows);
        let absent = self.retire_rows(&ids)?;
        self.identities.expiring_rows.borrow_mut().extend(absent);
        Ok(())
    }

    pub fn destroy_expired_rows(&self) -> Result {
        let mut ids = self.identities.expiring_rows.take();
        ids.retain(|id| self.table.borrow().has_status(*id, RowStatus::Absent));
        if ids.is_empty() { Ok(()) } else { self.destroy_rows(&ids) }
    }

    /// Records what identifies each row without a key, while the model still has the old rows.
    pub fn record_fingerprints(&self) {
        let ids = self.table.borrow().model_order.to_vec();
        let mut fingerprints = FxHashMap::default();
        if ids.len() == self.model().row_count() {
            let roles = self.get_model_roles();
            for (index, id) in ids.into_iter().enumerate() {
                if self.table.borrow().get_key(id).is_none() {
                    fingerprints.insert(id, self.compute_fingerprint(index, roles));
                }
            }
        }
        self.identities.fingerprints.replace(fingerprints);
    }

    fn compute_fingerprint(&self, index: usize, roles: RoleSet) -> Fingerprint {
        let other_data = self.model().hash_other_data(index);
        let mut hasher = DefaultHasher::new();
        other_data.hash(&mut hasher);
        for (role, cell) in self.read_cells(index, roles).iter() {
            role.hash(&mut hasher);
            cell.write_hash(&mut hasher);
        }
        Fingerprint { content: hasher.finish(), other_data }
    }

    pub fn handle_reset(&self) -> Result {
        let keys: Vec<_> = (0..self.model().row_count()).map(|index| self.read_key(index)).collect();
        self.report_duplicate_key(&keys);
        let mut old_ids = self.table.borrow().model_order.to_vec();
        self.identities.peak_row_count.update(|count| count.max(old_ids.len()));
        old_ids.retain(|id| !self.table.borrow().has_status(*id, RowStatus::Deleted));
        let mut matcher = self.match_rows(old_ids, &keys);
        if self.write_back.is_running() {
            // A model that resets on each write has changed only the rows that were being written.
            matcher.unmatched.extend(std::iter::from_fn(|| self.row_edits.take_expected_row()));
            matcher.match_remaining_in_order();
        }
        let existing = matcher.matches.iter().flatten().copied().collect();
        self.replace_rows(matcher, keys, existing)
    }

    /// `old_indexes` has the previous index of each row.
    pub fn handle_layout_change(&self, old_indexes: &[usize]) -> Result {
        let mut old_ids: Vec<_> = self.table.borrow().model_order.to_vec().into_iter().map(Some).collect();
        let matches: Vec<_> = old_indexes.iter().map(|index| old_ids.get_mut(*index)?.take()).collect();
        let read_new_key =
            |(index, matched): (usize, &Option<RowId>)| matched.is_none().then(|| self.read_key(index))?;
        let keys = matches.iter().enumerate().map(read_new_key).collect();
        self.replace_rows(Matcher { unmatched: old_ids.into_iter().flatten().collect(), matches }, keys, Vec::new())
    }

    /// Makes the rows those of `matcher`, and reads `stale` again. `keys` has the key of each unmatched index.
    fn replace_rows(&self, matcher: Matcher, keys: Vec<Option<Rc<str>>>, mut stale: Vec<RowId>) -> Result {
        if !self.write_back.is_running() {
            self.display.increment_order_version();
        }
        let old_displayed = self.table.borrow().displayed().to_vec();
        let mut ids = Vec::with_capacity(keys.len());
        for (matched, key) in matcher.matches.iter().zip(keys) {
            ids.push(match matched {
                Some(id) => *id,
                None => self.find_or_create_row(key, &mut stale),
            });
        }
        self.table.borrow_mut().model_order = RowList::from_ids(&ids);
        self.retire_rows(&matcher.unmatched)?;
        self.validate_roles();
        let is_reordered = self.read_display_order_after(old_displayed)?;
        self.read_rows(&stale, ReadOptions::ALL_ROLES)?;
        if is_reordered { self.handle_reorder(None) } else { Ok(()) }
    }

    fn match_rows(&self, old_ids: Vec<RowId>, keys: &[Option<Rc<str>>]) -> Matcher {
        let mut matcher = Matcher { unmatched: old_ids, matches: vec![None; keys.len()] };
        matcher.match_equal(|id| self.table.borrow().get_key(id), |index| keys[index].clone());
        let old = self.identities.fingerprints.take();
        if old.is_empty() {
            return matcher;
        }
        let roles = self.get_model_roles();
        let compute_new = |index: usize| keys[index].is_none().then(|| self.compute_fingerprint(index, roles));
        let new: Vec<_> = (0..keys.len()).map(compute_new).collect();
        if self.write_back.is_running() && self.table.borrow().model_order.len() == keys.len() {
            // Of several equal rows, the one that was written must be the one that remains unmatched.
            let get_old = |id| Some((self.get_index(id)?, old.get(&id)?.content));
            matcher.match_equal(get_old, |index| Some((index, new[index]?.content)));
        }
        matcher.match_equal(|id| Some(old.get(&id)?.content), |index| Some(new[index]?.content));

        let mut ambiguous = find_duplicates(old.values().filter_map(|fingerprint| fingerprint.other_data));
        ambiguous.extend(find_duplicates(new.iter().filter_map(|fingerprint| fingerprint.as_ref()?.other_data)));
        let get_unique = |fingerprint: Fingerprint| fingerprint.other_data.filter(|hash| !ambiguous.contains(hash));
        matcher.match_equal(|id| get_unique(*old.get(&id)?), |index| get_unique(new[index]?));
        matcher
    }

    fn report_duplicate_key(&self, keys: &[Option<Rc<str>>]) {
        if let Some(key) = find_duplicates(keys.iter().flatten()).into_iter().min() {
            self.report_error(Err(format!("the values of `keyRole` must be unique, but several rows have {key:?}")));
        }
    }

    /// The absent row with `key`, which is then added to `returned`, or else a new row.
    fn find_or_create_row(&self, key: Option<Rc<str>>, returned: &mut Vec<RowId>) -> RowId {
        let Some(absent) = key.as_ref().and_then(|key| self.identities.take_absent_row(key)) else {
            return self.table.borrow_mut().create_row(key);
        };
        self.update_row(absent.id, |row| row.status = RowStatus::Present);
        returned.push(absent.id);
        absent.id
    }

    /// Handles rows that the application has removed. Returns those that are kept as absent.
    fn retire_rows(&self, ids: &[RowId]) -> Result<Vec<RowId>> {
        let identities = &self.identities;
        let mut absent = Vec::new();
        let mut destroyed = Vec::new();
        self.query_scene(|scene, table| {
            for &id in ids {
                let Some(row) = table.get_row(id).filter(|row| row.status == RowStatus::Present) else { continue };
                let has_shape =
                    table.get_graphic(id).is_some_and(|graphic| self.children.represents_row(scene, graphic, row));
                let key =
                    table.get_key(id).filter(|key| has_shape && !identities.absent_rows.borrow().contains_key(key));
                let Some(key) = key else {
                    destroyed.push(id);
                    continue;
                };
                identities.next_sequence_number.update(|number| number + 1);
                let sequence_number = identities.next_sequence_number.get();
                identities.absent_rows.borrow_mut().insert(key, AbsentRow { id, sequence_number });
                identities.absent_order.borrow_mut().insert(sequence_number, id);
                table.update_row(id, |row| row.status = RowStatus::Absent);
                absent.push(id);
            }
            Ok(())
        })?;
        self.update_visibilities(&absent)?;
        let limit = identities.peak_row_count.get().max(ids.len()).max(MIN_ABSENT_ROW_LIMIT);
        let excess = identities.absent_order.borrow().len().saturating_sub(limit);
        destroyed.extend(identities.absent_order.borrow().values().take(excess));
        self.destroy_rows(&destroyed)?;
        Ok(absent)
    }
}

/// Pairs the rows after a reset with those before it.
struct Matcher {
    /// The old rows that have no new index yet, in their old order.
    unmatched: Vec<RowId>,
    /// The old row for each new index.
    matches: Vec<Option<RowId>>,
}

impl Matcher {
    /// Pairs rows whose values are equal. Several rows with one value are paired in order.
    fn match_equal<T: Hash + Eq>(
        &mut self,
        get_old: impl Fn(RowId) -> Option<T>,
        get_new: impl Fn(usize) -> Option<T>,
    ) {
        let mut candidates = FxHashMap::<T, VecDeque<RowId>>::default();
        for &id in &self.unmatched {
            if let Some(value) = get_old(id) {
                candidates.entry(value).or_default().push_back(id);
            }
        }
        let mut matched = FxHashSet::default();
        for (index, slot) in self.matches.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
            *slot = get_new(index).and_then(|value| candidates.get_mut(&value)?.pop_front());
            matched.extend(*slot);
        }
        self.unmatched.retain(|id| !matched.contains(id));
    }

    fn match_remaining_in_order(&mut self) {
        if self.matches.iter().filter(|slot| slot.is_none()).count() == self.unmatched.len() {
            self.match_equal(|_| Some(()), |_| Some(()));
        }
    }
}

fn find_duplicates<T: Hash + Eq + Copy>(values: impl Iterator<Item = T>) -> FxHashSet<T> {
    let mut seen = FxHashSet::default();
    values.filter(|value| !seen.insert(*value)).collect()
}
