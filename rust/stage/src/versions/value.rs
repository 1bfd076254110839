use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use relais_base::catch_panic;
use relais_interaction::CallbackResult;

use super::Versioned;
use crate::{Error, Result, Stage};

/// A value with a version: a source that is set, or one derived by a formula. It is also a [`Versioned`].
pub struct Value<T> {
    object: Versioned,
    /// The value, or why the formula gave none.
    content: Rc<RefCell<Result<T, String>>>,
}

impl Stage {
    /// Makes a source value.
    pub fn add_value<T>(&self, name: &str, value: T) -> Result<Value<T>> {
        Ok(Value { object: self.add_versioned(name)?, content: Rc::new(RefCell::new(Ok(value))) })
    }

    /// Makes a value that `formula` computes from `inputs`, which must name all that it reads.
    pub fn derive<T: 'static>(
        &self,
        name: &str,
        inputs: &[&Versioned],
        formula: impl Fn() -> CallbackResult<T> + 'static,
    ) -> Result<Value<T>> {
        let content = Rc::new(RefCell::new(Err(String::new())));
        let written = content.clone();
        let object = self.add_derived(name, inputs, move || {
            drop(written.replace(Err("it reads its own value".into())));
            let outcome = catch_panic(&formula).map_err(|error| error.to_string());
            let failure = outcome.as_ref().err().cloned();
            drop(written.replace(outcome));
            failure.map_or(Ok(()), |failure| Err(failure.into()))
        })?;
        Ok(Value { object, content })
    }
}

impl<T> Value<T> {
    /// The current value. A formula that is due runs first, and the clock does not move.
    pub fn get(&self) -> Result<T>
    where
        T: Clone,
    {
        self.refresh()?;
        self.content.borrow().clone().map_err(Error::Formula)
    }

    /// Writes a source. An equal value changes nothing.
    pub fn set(&self, value: T) -> Result
    where
        T: PartialEq,
    {
        self.require_source()?;
        if self.content.borrow().as_ref() == Ok(&value) {
            return Ok(());
        }
        let _old = self.content.replace(Ok(value));
        self.touch()
    }
}

impl<T> Clone for Value<T> {
    fn clone(&self) -> Self {
        Self { object: self.object.clone(), content: self.content.clone() }
    }
}

impl<T> Deref for Value<T> {
    type Target = Versioned;

    fn deref(&self) -> &Versioned {
        &self.object
    }
}

impl<T> std::fmt::Debug for Value<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.object.fmt(f)
    }
}
