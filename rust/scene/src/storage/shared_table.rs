//! The values of shared points, shared styles and cameras, and the nodes that use them.

use std::sync::Arc;

use kurbo::Point;
use relais_versions::ObjectId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{RecordFlags, Retained, Storage};
use crate::{Camera, CameraId, End, Error, PointId, Result, Style, StyleId};

pub(crate) enum SharedValue {
    Point(Point),
    /// An entry in the table of styles.
    Style(u32),
    Camera(Camera),
}

struct SharedObject {
    value: SharedValue,
    users: FxHashSet<u32>,
    is_released: bool,
}

#[derive(Default)]
pub(super) struct SharedTable {
    objects: FxHashMap<ObjectId, SharedObject>,
    style_by_entry: FxHashMap<u32, StyleId>,
}

impl Storage {
    fn shared_value(&self, object: ObjectId) -> Option<&SharedValue> {
        self.shared.objects.get(&object).map(|shared| &shared.value)
    }

    pub fn shared_point(&self, id: PointId) -> Result<Point> {
        if let Some(SharedValue::Point(point)) = self.shared_value(id.object()) {
            Ok(*point)
        } else {
            Err(Error::NoSuchPoint(id))
        }
    }

    /// Checks that the shared point or the graphic that `end` refers to has not been freed.
    pub fn check_end_exists(&self, end: End) -> Result<()> {
        match end {
            End::At(_) => Ok(()),
            End::Point(point) => self.shared_point(point).map(drop),
            End::Graphic(graphic) => self.resolve(graphic).map(drop),
        }
    }

    pub fn camera(&self, id: CameraId) -> Result<Camera> {
        if let Some(SharedValue::Camera(camera)) = self.shared_value(id.object()) {
            Ok(*camera)
        } else {
            Err(Error::NoSuchCamera(id))
        }
    }

    pub(super) fn shared_style_entry(&self, id: StyleId) -> Result<u32> {
        if let Some(SharedValue::Style(entry)) = self.shared_value(id.object()) {
            Ok(*entry)
        } else {
            Err(Error::NoSuchStyle(id))
        }
    }

    pub fn shared_style(&self, id: StyleId) -> Result<&Style> {
        self.store.styles[self.shared_style_entry(id)?].as_deref().ok_or(Error::NoSuchStyle(id))
    }

    /// The shared style that the shape in `slot` uses.
    #[inline]
    pub fn shared_style_id(&self, slot: u32) -> Option<StyleId> {
        let record = self.record(slot);
        if !record.flags.contains(RecordFlags::SHARED_STYLE) {
            return None;
        }
        self.shared.style_by_entry.get(&record.style_or_child).copied()
    }

    /// Inserts a shared object, or replaces its value.
    pub fn write_shared_value(&mut self, object: ObjectId, value: SharedValue) {
        if let Some(shared) = self.shared.objects.get_mut(&object) {
            shared.value = value;
        } else {
            self.shared.objects.insert(object, SharedObject { value, users: FxHashSet::default(), is_released: false });
        }
    }

    /// Inserts a shared style, or replaces its value.
    pub fn write_shared_style(&mut self, id: StyleId, style: Style) {
        if let Ok(entry) = self.shared_style_entry(id) {
            self.store.styles[entry] = Some(Arc::new(style));
        } else {
            let entry = self.style_interner.insert(&mut self.store.styles, style);
            self.shared.style_by_entry.insert(entry, id);
            self.write_shared_value(id.object(), SharedValue::Style(entry));
        }
    }

    /// The slots of the nodes that use a shared object.
    pub fn shared_users(&self, object: ObjectId) -> Vec<u32> {
        self.shared.objects.get(&object).map_or_default(|shared| shared.users.iter().copied().collect())
    }

    /// Does nothing unless `object` is a shared object.
    pub fn add_shared_user(&mut self, object: ObjectId, user: u32) {
        if let Some(shared) = self.shared.objects.get_mut(&object) {
            shared.users.insert(user);
        }
    }

    pub fn remove_shared_user(&mut self, object: ObjectId, user: u32) {
        if let Some(shared) = self.shared.objects.get_mut(&object)
            && shared.users.remove(&user)
            && shared.users.is_empty()
        {
            self.ref_counts.push_release_candidate(Retained::Shared(object));
        }
    }

    /// Drops the creator's reference to a shared object.
    pub fn release_shared(&mut self, object: ObjectId) {
        if let Some(shared) = self.shared.objects.get_mut(&object) {
            shared.is_released = true;
            self.ref_counts.push_release_candidate(Retained::Shared(object));
        }
    }

    /// Frees a shared object if it is released and neither a node nor a journal uses it. Returns whether it did.
    pub fn free_shared_if_unused(&mut self, object: ObjectId) -> bool {
        let is_unused =
            self.shared.objects.get(&object).is_some_and(|shared| shared.is_released && shared.users.is_empty())
                && !self.ref_counts.is_retained(Retained::Shared(object));
        if is_unused
            && let Some(SharedObject { value: SharedValue::Style(entry), .. }) = self.shared.objects.remove(&object)
        {
            self.shared.style_by_entry.remove(&entry);
            self.style_interner.release(&mut self.store.styles, entry);
        }
        is_unused
    }
}
