//! Notifications, which wait for the frame so that no app code runs on a write.

use std::rc::Rc;

use relais_base::Subscription;
use relais_scene::GraphicId;
use relais_versions::Version;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Graphic, Result, Stage};

/// `None` stands for the whole stage.
type WatchTarget = Option<GraphicId>;
type Entry = (u64, Rc<dyn Fn()>);

#[derive(Default)]
pub(crate) struct Watchers {
    entries: FxHashMap<WatchTarget, SmallVec<Entry, 1>>,
    last_id: u64,
    notified: Version,
}

impl Graphic {
    /// Calls `changed` once in each frame before which the graphic's version has moved.
    pub fn watch(&self, changed: impl Fn() + 'static) -> Result<Subscription> {
        Ok(self.stage()?.add_watcher(Some(self.id), Rc::new(changed)))
    }
}

impl Stage {
    /// Calls `changed` once in each frame before which the stage's version has moved.
    pub fn watch(&self, changed: impl Fn() + 'static) -> Subscription {
        self.add_watcher(None, Rc::new(changed))
    }

    fn add_watcher(&self, subject: WatchTarget, callback: Rc<dyn Fn()>) -> Subscription {
        let watchers = &mut *self.0.watchers.borrow_mut();
        watchers.last_id += 1;
        watchers.entries.entry(subject).or_default().push((watchers.last_id, callback));
        let id = watchers.last_id;
        let stage = self.downgrade();
        Subscription::new(move || stage.with(|stage| stage.remove_watcher(subject, id)))
    }

    fn remove_watcher(&self, subject: WatchTarget, id: u64) {
        let mut watchers = self.0.watchers.borrow_mut();
        let Some(entries) = watchers.entries.get_mut(&subject) else { return };
        let removed = entries.iter().position(|entry| entry.0 == id).map(|index| entries.remove(index));
        if entries.is_empty() {
            watchers.entries.remove(&subject);
        }
        // The callback's destructor may use the stage, so it runs after the borrow has ended.
        drop(watchers);
        drop(removed);
    }

    pub(crate) fn notify_watchers(&self) -> Result {
        let dirty: Vec<_> = self.with_scene(|scene| {
            let watchers = &mut *self.0.watchers.borrow_mut();
            let since = std::mem::replace(&mut watchers.notified, scene.now());
            if since.0 >= self.0.overlays.get_content_version(scene.now().0) {
                return Ok(Vec::new());
            }
            let watches_graphics = watchers.entries.keys().any(Option::is_some);
            let changed = if watches_graphics { scene.changes_since(since).changed } else { Vec::new() };
            let subjects = changed.into_iter().map(Some).chain([None]);
            let entries = subjects.filter_map(|subject| watchers.entries.get(&subject)).flatten();
            Ok(entries.map(|(_, callback)| Rc::downgrade(callback)).collect())
        })?;
        dirty.iter().filter_map(|callback| callback.upgrade()).for_each(|callback| self.run_callback(&*callback));
        Ok(())
    }
}
