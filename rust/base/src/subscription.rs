//! The handle that ends a subscription, and a subscriber list that tolerates re-entrant calls.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

/// Keeps a callback, an observer or a rebinding in effect until it is dropped.
#[must_use = "dropping a subscription ends it"]
pub struct Subscription {
    unsubscribe: Option<Box<dyn FnOnce()>>,
}

impl Subscription {
    /// Creates a subscription that calls `unsubscribe` when it is dropped. [`Subscribers::subscribe`] covers the
    /// common case.
    pub fn new(unsubscribe: impl FnOnce() + 'static) -> Self {
        Self { unsubscribe: Some(Box::new(unsubscribe)) }
    }

    /// Leaves the subscription in effect until the object that it subscribes to is destroyed.
    pub fn keep(mut self) {
        self.unsubscribe = None;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        if let Some(unsubscribe) = self.unsubscribe.take() {
            unsubscribe();
        }
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscription").finish_non_exhaustive()
    }
}

/// Subscribers in order of subscription. `T` is usually a `dyn Fn`. A clone refers to the same list.
///
/// The list is never borrowed while a subscriber or its destructor runs, so either may subscribe, unsubscribe or
/// start another iteration.
///
/// ```
/// use std::rc::Rc;
///
/// let subscribers = relais_base::Subscribers::<dyn Fn(u32) -> u32>::default();
/// let subscription = subscribers.subscribe(Rc::new(|value| value + 1));
/// assert_eq!(subscribers.iter().map(|subscriber| subscriber(1)).sum::<u32>(), 2);
/// drop(subscription);
/// assert!(subscribers.is_empty());
/// ```
pub struct Subscribers<T: ?Sized>(Rc<RefCell<BTreeMap<u64, Rc<T>>>>);

thread_local! {
    /// Shared by all lists, so that ids give the order of subscription across lists.
    static NEXT_ID: Cell<u64> = const { Cell::new(0) };
}

impl<T: ?Sized + 'static> Subscribers<T> {
    /// Appends `subscriber`. The returned subscription does not keep the list alive.
    pub fn subscribe(&self, subscriber: Rc<T>) -> Subscription {
        let id = NEXT_ID.replace(NEXT_ID.get() + 1);
        self.0.borrow_mut().insert(id, subscriber);
        let list = Rc::downgrade(&self.0);
        Subscription::new(move || {
            if let Some(list) = list.upgrade() {
                let removed = list.borrow_mut().remove(&id);
                // The destructor may use the list, so it runs after the borrow has ended.
                drop(removed);
            }
        })
    }

    /// Whether there are no subscribers.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// Yields the current subscribers, without allocating. It skips those that are added or removed during the
    /// iteration, and keeps the list alive until it is dropped.
    pub fn iter(&self) -> impl Iterator<Item = Rc<T>> + use<T> {
        Self::iter_merged([Some(self)])
    }

    /// As [`Subscribers::iter`], over several `lists` in the overall order of subscription.
    pub fn iter_merged<const N: usize>(lists: [Option<&Self>; N]) -> impl Iterator<Item = Rc<T>> + use<T, N> {
        let lists = lists.map(Option::<&Self>::cloned);
        let mut remaining_ids = 0..NEXT_ID.get();
        std::iter::from_fn(move || {
            let find_next = |list: &Self| {
                list.0.borrow().range(remaining_ids.clone()).next().map(|(&id, subscriber)| (id, subscriber.clone()))
            };
            let (id, subscriber) = lists.iter().flatten().filter_map(find_next).min_by_key(|&(id, _)| id)?;
            remaining_ids.start = id + 1;
            Some(subscriber)
        })
    }

    /// Removes all subscribers, also from iterations in progress.
    pub fn clear(&self) {
        drop(self.0.take());
    }
}

impl<T: ?Sized> Default for Subscribers<T> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<T: ?Sized> Clone for Subscribers<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Callbacks = Subscribers<dyn Fn() -> char>;

    fn call_all(subscribers: &Callbacks) -> String {
        subscribers.iter().map(|subscriber| subscriber()).collect()
    }

    #[test]
    fn dropping_ends_a_subscription_and_keep_does_not() {
        let subscribers = Callbacks::default();
        let first = subscribers.subscribe(Rc::new(|| 'a'));
        subscribers.subscribe(Rc::new(|| 'b')).keep();
        assert_eq!(call_all(&subscribers), "ab");
        drop(first);
        assert_eq!(call_all(&subscribers), "b");
        subscribers.clear();
        assert!(subscribers.is_empty());
    }

    #[test]
    fn an_iteration_skips_subscribers_that_are_added_or_removed_during_it() {
        let subscribers = Callbacks::default();
        let subscriptions = Rc::new(RefCell::new(Vec::new()));
        let first = subscribers.subscribe(Rc::new({
            let subscribers = subscribers.clone();
            let subscriptions = subscriptions.clone();
            move || {
                subscriptions.take();
                subscribers.subscribe(Rc::new(|| 'd')).keep();
                'a'
            }
        }));
        subscriptions.replace(vec![first, subscribers.subscribe(Rc::new(|| 'b'))]);
        subscribers.subscribe(Rc::new(|| 'c')).keep();
        assert_eq!(call_all(&subscribers), "ac");
        assert_eq!(call_all(&subscribers), "cd");
    }

    #[test]
    fn merged_lists_are_iterated_in_order_of_subscription() {
        let lists = [Subscribers::default(), Subscribers::default()];
        for (index, name) in [(1, 'a'), (0, 'b'), (1, 'c')] {
            lists[index].subscribe(Rc::new(name)).keep();
        }
        let merged = Subscribers::iter_merged([Some(&lists[0]), None, Some(&lists[1])]);
        assert_eq!(merged.map(|name| *name).collect::<String>(), "abc");
    }

    #[test]
    fn the_destructor_of_a_subscriber_may_unsubscribe_another() {
        let subscribers = Subscribers::<Option<Subscription>>::default();
        let inner = subscribers.subscribe(Rc::new(None));
        drop(subscribers.subscribe(Rc::new(Some(inner))));
        assert!(subscribers.is_empty());
    }

    #[test]
    fn a_subscription_does_not_keep_its_subscriber_alive_after_the_list() {
        let subscriber = Rc::new(());
        let _subscription = Subscribers::default().subscribe(subscriber.clone());
        assert_eq!(Rc::strong_count(&subscriber), 1);
    }
}
