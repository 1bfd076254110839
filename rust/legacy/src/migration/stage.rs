//! The stages of a migration.

use std::fmt;

use relais_interaction::Routing;
use serde::{Deserialize, Serialize};

/// Which of the two systems receive the input of a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MigrationStage {
    /// Only the legacy handler receives input.
    LegacyOnly,
    /// The legacy handler acts. Interactors follow with their actions withheld, and disagreements are counted.
    Shadow,
    /// Interactors are asked first, and the legacy handler receives the rest.
    #[default]
    Hybrid,
    /// The legacy handler receives nothing.
    NewOnly,
}

impl MigrationStage {
    /// The stages in the order in which an application goes through them.
    pub const ALL: [Self; 4] = [Self::LegacyOnly, Self::Shadow, Self::Hybrid, Self::NewOnly];

    pub(super) fn to_routing(self) -> Routing {
        match self {
            Self::LegacyOnly => Routing::FallbackOnly,
            Self::Shadow => Routing::Shadow,
            Self::Hybrid => Routing::Hybrid,
            Self::NewOnly => Routing::InteractorsOnly,
        }
    }
}

impl fmt::Display for MigrationStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
