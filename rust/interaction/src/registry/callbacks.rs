//! The callbacks that are bound to an interactor's actions or conditions.

use std::rc::Rc;

use crate::{CallbackResult, Context, Name};

pub(crate) type Callback<T> = Rc<dyn Fn(&Context<'_>) -> CallbackResult<T>>;

/// Callbacks by name. `T` is `()` for actions and `bool` for conditions.
#[derive(Default)]
pub(crate) struct Callbacks<T> {
    named: Vec<(Name, Callback<T>)>,
    /// Serves the names that are not in `named`.
    default: Option<Callback<T>>,
    reported_unbound: Vec<Name>,
}

impl<T> Callbacks<T> {
    #[inline]
    pub fn get(&self, name: &Name) -> Option<Callback<T>> {
        let entry = self.named.iter().find(|(bound_name, _)| bound_name == name);
        entry.map(|(_, callback)| callback).or(self.default.as_ref()).cloned()
    }

    /// Binds `callback` to `name`, or for `None` as the default. Returns the previous callback, which the caller must
    /// drop after the registry's borrow has ended.
    pub fn replace(&mut self, name: Option<&str>, callback: Option<Callback<T>>) -> Option<Callback<T>> {
        let Some(name) = name else { return std::mem::replace(&mut self.default, callback) };
        let index = self.named.iter().position(|(bound_name, _)| bound_name.as_str() == name);
        let previous = index.map(|index| self.named.remove(index).1);
        self.named.extend(callback.map(|callback| (name.into(), callback)));
        previous
    }

    /// Records that `name` is reported as unbound. Returns false if it was reported before.
    pub fn mark_reported(&mut self, name: &Name) -> bool {
        let is_first_report = !self.reported_unbound.contains(name);
        if is_first_report {
            self.reported_unbound.push(name.clone());
        }
        is_first_report
    }
}
