//! An interactor's base config and its temporary rebindings.

use super::DispatchState;
use crate::{Config, InteractorId};

#[derive(Default)]
pub(crate) struct ConfigStack {
    base: Config,
    /// Each with its key, from bottom to top.
    rebindings: Vec<(u64, Config)>,
    effective: Config,
    /// `effective` does not reflect the latest change of `rebindings`.
    has_pending_rebinding: bool,
}

impl ConfigStack {
    pub fn new(base: &Config) -> Self {
        Self { base: base.clone(), rebindings: Vec::new(), effective: base.clone(), has_pending_rebinding: false }
    }

    pub fn base(&self) -> &Config {
        &self.base
    }

    /// The base config with the rebindings on top.
    #[inline]
    pub fn effective(&self) -> &Config {
        &self.effective
    }

    fn rebuild_effective(&mut self) {
        let rebindings = self.rebindings.iter().map(|(_, config)| config);
        self.effective = Config::stack(std::iter::once(&self.base).chain(rebindings));
        self.has_pending_rebinding = false;
    }
}

impl DispatchState {
    pub fn set_base_config(&mut self, id: InteractorId, config: Config) {
        self.edit_and_reindex(id, |record| {
            record.configs.base = config;
            record.configs.rebuild_effective();
        });
    }

    /// Adds the rebinding `key`, or removes it if `config` is `None`.
    pub fn set_rebinding(&mut self, id: InteractorId, key: u64, config: Option<Config>) {
        let Some(record) = self.interactors.get_mut(id) else { return };
        record.configs.rebindings.retain(|&(other_key, _)| other_key != key);
        record.configs.rebindings.extend(config.map(|config| (key, config)));
        record.configs.has_pending_rebinding = true;
        self.apply_pending_rebinding(id);
    }

    /// Does nothing during a gesture, whose release a rebinding might unbind.
    #[inline]
    pub fn apply_pending_rebinding(&mut self, id: InteractorId) {
        if self
            .interactors
            .get(id)
            .is_some_and(|record| record.configs.has_pending_rebinding && record.gesture.is_none())
        {
            self.edit_and_reindex(id, |record| record.configs.rebuild_effective());
        }
    }
}
